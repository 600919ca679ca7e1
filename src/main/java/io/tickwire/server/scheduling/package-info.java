/** The threads of a node: those that tick rooms, and those that run their service calls. */
@NullMarked
package io.tickwire.server.scheduling;

import org.jspecify.annotations.NullMarked;
