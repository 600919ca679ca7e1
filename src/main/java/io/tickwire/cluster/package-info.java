/** What nodes know of one another and of who runs which room. The database decides; nothing here votes or elects. */
@NullMarked
package io.tickwire.cluster;

import org.jspecify.annotations.NullMarked;
