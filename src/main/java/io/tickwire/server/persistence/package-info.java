/** Joins what outlasts a match to the rooms of a node: waking, transfers, and what rooms publish. */
@NullMarked
package io.tickwire.server.persistence;

import org.jspecify.annotations.NullMarked;
