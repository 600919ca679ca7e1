/**
 * Holds a world: entities, immutable record components, a hierarchy, queries and snapshots, and finds what changed in
 * it. Uses no reflection, so it compiles for the browser.
 */
@NullMarked
package io.tickwire.ecs;

import org.jspecify.annotations.NullMarked;
