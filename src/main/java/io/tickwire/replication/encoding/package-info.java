/** What both halves agree on: the operations in a diff or a FullState, how they are written, and the checksum's terms. */
@NullMarked
package io.tickwire.replication.encoding;

import org.jspecify.annotations.NullMarked;
