package io.tickwire.architecture;

import com.github.benmanes.caffeine.cache.Cache;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaField;
import com.tngtech.archunit.core.domain.JavaModifier;
import java.lang.reflect.Field;
import java.util.Collection;
import java.util.Map;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;

/** Tells a constant from state that all rooms of a JVM would share. */
final class StaticState {
    private StaticState() {}

    /** An array that stays in its package counts as a table. */
    static boolean isMutable(JavaField field) {
        JavaClass type = field.getRawType();
        return !field.getModifiers().contains(JavaModifier.FINAL)
                || (type.isArray() && field.getModifiers().contains(JavaModifier.PUBLIC))
                || type.getName().matches("java\\.util\\.concurrent\\.atomic\\.\\w+(?<!FieldUpdater)")
                || (type.isAssignableTo(RandomGenerator.class)
                        && !type.getName().equals("java.security.SecureRandom"))
                || Stream.of(Cache.class, ThreadLocal.class, StringBuilder.class)
                        .anyMatch(type::isAssignableTo)
                || (Stream.of(Iterable.class, Map.class).anyMatch(type::isAssignableTo) && canChange(valueOf(field)));
    }

    /** A {@code Map} may be a {@code HashMap}, or hold one, so the declared type does not tell. */
    private static boolean canChange(Object value) {
        Collection<?> contents =
                value instanceof Map<?, ?> map ? map.values() : value instanceof Collection<?> items ? items : null;
        if (contents == null) {
            return false;
        }
        String name = value.getClass().getName();
        return !name.matches("java\\.util\\.(ImmutableCollections\\$|Collections\\$(Unmodifiable|Empty|Singleton)).*")
                || contents.stream().anyMatch(StaticState::canChange);
    }

    private static Object valueOf(JavaField field) {
        Field reflected = field.reflect();
        reflected.setAccessible(true);
        try {
            return reflected.get(null);
        } catch (IllegalAccessException e) {
            throw new IllegalStateException(e);
        }
    }
}
