/** The game endpoint on the host's own web server, through Spring WebSocket. */
@NullMarked
package io.tickwire.transport.servlet;

import org.jspecify.annotations.NullMarked;
