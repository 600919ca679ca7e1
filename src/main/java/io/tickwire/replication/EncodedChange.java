package io.tickwire.replication;

import org.jspecify.annotations.Nullable;

/** One encoded change to one component, as a range of the flush's bytes, in a list of those of one entity. */
record EncodedChange(
        int type,
        long op,
        int from,
        int to,
        @Nullable Record before,
        @Nullable EncodedChange next) {}
