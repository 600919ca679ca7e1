package io.tickwire.replication;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.stats.CacheStats;
import io.tickwire.Internal;
import java.util.Collection;
import java.util.function.Supplier;

/** Encoded views, shared by a node's rooms and bounded in bytes, so that many joiners cost one encoding. */
@Internal
public final class FullStateCache {
    /** Keyed by anything less, it would serve stale or private state. */
    record Key(String roomId, long epoch, long revision, Object view) {}

    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    record Encoded(int checksum, byte[] changes) {}

    private static final int BYTES_PER_KEY = 256;

    private final Cache<Key, Encoded> cache;

    public FullStateCache(long maxBytes) {
        cache = Caffeine.newBuilder()
                .maximumWeight(maxBytes)
                .weigher((Key key, Encoded encoded) -> BYTES_PER_KEY + encoded.changes.length)
                .executor(Runnable::run)
                .recordStats()
                .build();
    }

    public CacheStats stats() {
        return cache.stats();
    }

    public long size() {
        return cache.estimatedSize();
    }

    /** Only a key's own room asks for it, so encoding outside the cache's lock never happens twice. */
    Encoded get(Key key, Supplier<Encoded> encoder) {
        Encoded encoded = cache.getIfPresent(key);
        if (encoded == null) {
            encoded = encoder.get();
            cache.put(key, encoded);
        }
        return encoded;
    }

    void evict(Collection<Key> keys) {
        cache.invalidateAll(keys);
    }
}
