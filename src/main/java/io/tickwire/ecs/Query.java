package io.tickwire.ecs;

import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Entities picked by their components, in id order. The world may change during {@code forEach}: an entity is visited,
 * with its latest values, if it matches when its turn comes, and entities spawned meanwhile are not visited.
 *
 * @param <Q> the kind of query that narrowing this one gives
 */
public abstract sealed class Query<Q extends Query<Q>> {
    final Selection selection;

    private Query(Selection selection) {
        this.selection = selection;
    }

    abstract Q over(Selection narrowed);

    /** Only those that also have this component. */
    public final Q with(Class<? extends Record> type) {
        return over(selection.with(type));
    }

    /** Only those that lack this component. */
    public final Q without(Class<? extends Record> type) {
        return over(selection.without(type));
    }

    /** A copy of the list of matching entities. */
    public final List<Entity> entities() {
        return selection.entities();
    }

    /** The matching entity with the lowest id. */
    public final Optional<Entity> first() {
        long id = selection.next(0);
        return id == Column.END ? Optional.empty() : Optional.of(new Entity(id));
    }

    /** How many entities match. */
    public final int count() {
        int count = 0;
        for (long id = selection.next(0); id != Column.END; id = selection.next(id)) {
            count++;
        }
        return count;
    }

    @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"}) // The type parameters mirror the columns.
    private static <T> @Nullable T value(Column column, long id) {
        return (T) column.get(id);
    }

    /** A query that hands over one component. */
    public static final class One<A> extends Query<One<A>> {
        One(Selection selection) {
            super(selection);
        }

        @Override
        One<A> over(Selection narrowed) {
            return new One<>(narrowed);
        }

        /** Visits each matching entity. */
        public void forEach(BiConsumer<Entity, A> visitor) {
            Column first = selection.column(0);
            long end = selection.end();
            for (long id = selection.candidate(0); id < end; id = selection.candidate(id)) {
                A a = value(first, id);
                if (a != null && selection.passes(1, id)) {
                    visitor.accept(new Entity(id), a);
                }
            }
        }
    }

    /** A query that hands over two components. */
    public static final class Two<A, B> extends Query<Two<A, B>> {
        /** Receives an entity and two of its components. */
        @FunctionalInterface
        public interface Visitor<A, B> {
            /** The components come in the order in which the query named them. */
            void visit(Entity entity, A a, B b);
        }

        Two(Selection selection) {
            super(selection);
        }

        @Override
        Two<A, B> over(Selection narrowed) {
            return new Two<>(narrowed);
        }

        /** Visits each matching entity. */
        public void forEach(Two.Visitor<A, B> visitor) {
            Column first = selection.column(0);
            Column second = selection.column(1);
            long end = selection.end();
            for (long id = selection.candidate(0); id < end; id = selection.candidate(id)) {
                A a = value(first, id);
                B b = value(second, id);
                if (a != null && b != null && selection.passes(2, id)) {
                    visitor.visit(new Entity(id), a, b);
                }
            }
        }
    }

    /** A query that hands over three components. */
    public static final class Three<A, B, C> extends Query<Three<A, B, C>> {
        /** Receives an entity and three of its components. */
        @FunctionalInterface
        public interface Visitor<A, B, C> {
            /** The components come in the order in which the query named them. */
            void visit(Entity entity, A a, B b, C c);
        }

        Three(Selection selection) {
            super(selection);
        }

        @Override
        Three<A, B, C> over(Selection narrowed) {
            return new Three<>(narrowed);
        }

        /** Visits each matching entity. */
        public void forEach(Three.Visitor<A, B, C> visitor) {
            Column first = selection.column(0);
            Column second = selection.column(1);
            Column third = selection.column(2);
            long end = selection.end();
            for (long id = selection.candidate(0); id < end; id = selection.candidate(id)) {
                A a = value(first, id);
                B b = value(second, id);
                C c = value(third, id);
                if (a != null && b != null && c != null && selection.passes(3, id)) {
                    visitor.visit(new Entity(id), a, b, c);
                }
            }
        }
    }
}
