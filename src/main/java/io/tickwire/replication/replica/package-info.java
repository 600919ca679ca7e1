/** The client's half of replication: checks each message whole, and applies it to a copy of the view. */
@NullMarked
package io.tickwire.replication.replica;

import org.jspecify.annotations.NullMarked;
