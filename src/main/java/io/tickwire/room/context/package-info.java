/** What a room is given from outside: its setup, and the interfaces to clients, storage, threads and metrics. */
@NullMarked
package io.tickwire.room.context;

import org.jspecify.annotations.NullMarked;
