/**
 * Turns a world's changes into a diff for each viewer ({@code Replicator}), and diffs back into a world
 * ({@code Replica}). After each message a replica equals the server's world at that revision, filtered for its viewer.
 */
@NullMarked
package io.tickwire.replication;

import org.jspecify.annotations.NullMarked;
