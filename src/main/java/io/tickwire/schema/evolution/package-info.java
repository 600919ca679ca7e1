/** How the records of one build are read as those of another: renames, drops, defaults and migrations. */
@NullMarked
package io.tickwire.schema.evolution;

import org.jspecify.annotations.NullMarked;
