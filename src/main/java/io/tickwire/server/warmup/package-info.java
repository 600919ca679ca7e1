/** What a node runs once before it takes rooms, so that it is fast when it does. */
@NullMarked
package io.tickwire.server.warmup;

import org.jspecify.annotations.NullMarked;
