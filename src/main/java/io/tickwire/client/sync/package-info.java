/** What both kinds of room do with a connection: read messages, send input and commands, and queue callbacks. */
@NullMarked
package io.tickwire.client.sync;

import org.jspecify.annotations.NullMarked;
