/** {@code bench/run worlds}: what rooms that last cost, asleep, idle, waking and changing. */
@NullMarked
package io.tickwire.bench.worlds;

import org.jspecify.annotations.NullMarked;
