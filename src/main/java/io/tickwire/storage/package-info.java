/** What a node keeps on disk: the folder of recordings. */
@NullMarked
package io.tickwire.storage;

import org.jspecify.annotations.NullMarked;
