package io.tickwire.cluster.memory;

import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Values by a key that several may share, in the order in which they were added. */
final class SetIndex<K, V> {
    private final Map<K, Set<V>> sets = new HashMap<>();

    void add(K key, V value) {
        sets.computeIfAbsent(key, first -> new LinkedHashSet<>()).add(value);
    }

    void remove(K key, V value) {
        sets.computeIfPresent(key, (same, set) -> set.remove(value) && set.isEmpty() ? null : set);
    }

    /** A copy, so that the caller may change the index as it goes. */
    List<V> get(K key) {
        return List.copyOf(sets.getOrDefault(key, Set.of()));
    }

    int count(K key) {
        return sets.getOrDefault(key, Set.of()).size();
    }
}
