/** The server in the jar: the bundled games, on the public API alone. Nothing here is active in a host application. */
@NullMarked
package io.tickwire.demo;

import org.jspecify.annotations.NullMarked;
