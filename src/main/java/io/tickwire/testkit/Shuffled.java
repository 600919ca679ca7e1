package io.tickwire.testkit;

import io.tickwire.Internal;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.stream.Collector;
import java.util.stream.Collectors;

/**
 * Stand-ins for the JDK's immutable sets and maps, with the same signatures. The JDK picks their order once for each JVM;
 * these pick one for each collection.
 */
@Internal
public final class Shuffled {
    private Shuffled() {}

    @Internal
    public static final class Sets {
        private Sets() {}

        public static <E> Set<E> of(E a, E b) {
            return copyOf(Set.of(a, b));
        }

        public static <E> Set<E> of(E a, E b, E c) {
            return copyOf(Set.of(a, b, c));
        }

        public static <E> Set<E> of(E a, E b, E c, E d) {
            return copyOf(Set.of(a, b, c, d));
        }

        public static <E> Set<E> of(E a, E b, E c, E d, E e) {
            return copyOf(Set.of(a, b, c, d, e));
        }

        public static <E> Set<E> of(E a, E b, E c, E d, E e, E f) {
            return copyOf(Set.of(a, b, c, d, e, f));
        }

        public static <E> Set<E> of(E a, E b, E c, E d, E e, E f, E g) {
            return copyOf(Set.of(a, b, c, d, e, f, g));
        }

        public static <E> Set<E> of(E a, E b, E c, E d, E e, E f, E g, E h) {
            return copyOf(Set.of(a, b, c, d, e, f, g, h));
        }

        public static <E> Set<E> of(E a, E b, E c, E d, E e, E f, E g, E h, E i) {
            return copyOf(Set.of(a, b, c, d, e, f, g, h, i));
        }

        public static <E> Set<E> of(E a, E b, E c, E d, E e, E f, E g, E h, E i, E j) {
            return copyOf(Set.of(a, b, c, d, e, f, g, h, i, j));
        }

        public static <E> Set<E> of(E[] items) {
            return copyOf(Set.of(items));
        }

        public static <E> Set<E> copyOf(Collection<? extends E> items) {
            return Collections.unmodifiableSet(new LinkedHashSet<>(shuffle(Set.copyOf(items))));
        }

        public static <E> Collector<E, ?, Set<E>> toUnmodifiableSet() {
            return Collectors.collectingAndThen(Collectors.<E>toUnmodifiableSet(), Sets::copyOf);
        }
    }

    @Internal
    public static final class Maps {
        private Maps() {}

        public static <K, V> Map<K, V> of(K a, V b, K c, V d) {
            return copyOf(Map.of(a, b, c, d));
        }

        public static <K, V> Map<K, V> of(K a, V b, K c, V d, K e, V f) {
            return copyOf(Map.of(a, b, c, d, e, f));
        }

        public static <K, V> Map<K, V> of(K a, V b, K c, V d, K e, V f, K g, V h) {
            return copyOf(Map.of(a, b, c, d, e, f, g, h));
        }

        public static <K, V> Map<K, V> of(K a, V b, K c, V d, K e, V f, K g, V h, K i, V j) {
            return copyOf(Map.of(a, b, c, d, e, f, g, h, i, j));
        }

        public static <K, V> Map<K, V> of(K a, V b, K c, V d, K e, V f, K g, V h, K i, V j, K k, V l) {
            return copyOf(Map.of(a, b, c, d, e, f, g, h, i, j, k, l));
        }

        public static <K, V> Map<K, V> of(K a, V b, K c, V d, K e, V f, K g, V h, K i, V j, K k, V l, K m, V n) {
            return copyOf(Map.of(a, b, c, d, e, f, g, h, i, j, k, l, m, n));
        }

        public static <K, V> Map<K, V> of(
                K a, V b, K c, V d, K e, V f, K g, V h, K i, V j, K k, V l, K m, V n, K o, V p) {
            return copyOf(Map.of(a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p));
        }

        public static <K, V> Map<K, V> of(
                K a, V b, K c, V d, K e, V f, K g, V h, K i, V j, K k, V l, K m, V n, K o, V p, K q, V r) {
            return copyOf(Map.of(a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r));
        }

        public static <K, V> Map<K, V> of(
                K a, V b, K c, V d, K e, V f, K g, V h, K i, V j, K k, V l, K m, V n, K o, V p, K q, V r, K s, V t) {
            return copyOf(Map.of(a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t));
        }

        public static <K, V> Map<K, V> ofEntries(Map.Entry<K, V>[] entries) {
            return copyOf(Map.ofEntries(entries));
        }

        public static <K, V> Map<K, V> copyOf(Map<? extends K, ? extends V> map) {
            Map<K, V> copy = new LinkedHashMap<>();
            shuffle(Map.<K, V>copyOf(map).entrySet()).forEach(entry -> copy.put(entry.getKey(), entry.getValue()));
            return Collections.unmodifiableMap(copy);
        }

        public static <T, K, V> Collector<T, ?, Map<K, V>> toUnmodifiableMap(Function<T, K> key, Function<T, V> value) {
            return Collectors.collectingAndThen(Collectors.<T, K, V>toUnmodifiableMap(key, value), Maps::copyOf);
        }

        public static <T, K, V> Collector<T, ?, Map<K, V>> toUnmodifiableMap(
                Function<T, K> key, Function<T, V> value, BinaryOperator<V> merge) {
            return Collectors.collectingAndThen(Collectors.<T, K, V>toUnmodifiableMap(key, value, merge), Maps::copyOf);
        }
    }

    private static <E> List<E> shuffle(Collection<E> items) {
        List<E> list = new ArrayList<>(items);
        Collections.shuffle(list);
        return list;
    }
}
