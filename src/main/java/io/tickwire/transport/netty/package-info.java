/** The game endpoint on a port of its own, which costs less for each message than the web server does. */
@NullMarked
package io.tickwire.transport.netty;

import org.jspecify.annotations.NullMarked;
