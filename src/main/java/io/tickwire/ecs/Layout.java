package io.tickwire.ecs;

import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;

/** Which column holds which component type. Shared by a store and its snapshots. */
final class Layout {
    /** Each entity's parent, or {@link Entity#WORLD} for a root. An entity exists when it has a value here. */
    static final int LINKS = 0;

    /** The {@link SiblingLinks} of each entity that has children or siblings. */
    static final int KIN = 1;

    static final int FIRST_COMPONENT = 2;

    private final ComponentType[] types;
    private final Class<?>[] classes;
    private final IdentityHashMap<Class<?>, Integer> columns = new IdentityHashMap<>();

    /** Only a guess that is checked before use, so threads may race on it. */
    private int lastType;

    Layout(List<? extends ComponentType> types) {
        this.types = types.toArray(new ComponentType[0]);
        for (ComponentType type : types) {
            if (columns.put(type.javaType(), FIRST_COMPONENT + columns.size()) != null) {
                throw new IllegalArgumentException(type.javaType().getName() + " is declared twice");
            }
        }
        classes = new Class<?>[types.size()];
        for (int i = 0; i < classes.length; i++) {
            classes[i] = this.types[i].javaType();
        }
    }

    int columnCount() {
        return FIRST_COMPONENT + types.length;
    }

    ComponentType typeAt(int column) {
        return types[column - FIRST_COMPONENT];
    }

    int columnOf(Class<?> type) {
        int guess = lastType;
        if (guess < classes.length && classes[guess] == type) {
            return FIRST_COMPONENT + guess;
        }
        Integer column = columns.get(type);
        if (column == null) {
            throw new IllegalArgumentException(
                    type.getName() + " is not a component of this world; list it in components(...)");
        }
        lastType = column - FIRST_COMPONENT;
        return column;
    }

    boolean sameAs(Layout other) {
        return Arrays.equals(classes, other.classes);
    }
}
