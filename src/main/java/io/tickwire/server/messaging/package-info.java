/** What reaches a room through the store: messages, and the data of players. */
@NullMarked
package io.tickwire.server.messaging;

import org.jspecify.annotations.NullMarked;
