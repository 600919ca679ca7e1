package io.tickwire.schema.evolution;

import io.tickwire.Internal;
import io.tickwire.schema.WireException;
import java.util.Objects;
import java.util.function.UnaryOperator;

/** One step from a record of an earlier build towards those of this one. */
@Internal
public record Migration(Class<? extends Record> old, Class<? extends Record> next, UnaryOperator<Record> convert) {
    Record apply(Record value) {
        try {
            return Objects.requireNonNull(convert.apply(value), "it returned null");
        } catch (RuntimeException e) {
            throw new WireException(this + " failed with " + e);
        }
    }

    @Override
    public String toString() {
        return "the migration from " + old.getSimpleName() + " to " + next.getSimpleName();
    }
}
