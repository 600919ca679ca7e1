/** The game endpoint on the host's own web server: on Tomcat's own sockets, or else through Spring WebSocket. */
@NullMarked
package io.tickwire.transport.servlet;

import org.jspecify.annotations.NullMarked;
