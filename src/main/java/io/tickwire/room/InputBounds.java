package io.tickwire.room;

import io.tickwire.game.Rules;
import io.tickwire.protocol.ServerMessage;
import io.tickwire.schema.Codec;
import io.tickwire.schema.WireType;
import jakarta.validation.Validator;
import jakarta.validation.constraints.DecimalMax;
import jakarta.validation.constraints.DecimalMin;
import jakarta.validation.constraints.Max;
import jakarta.validation.constraints.Min;
import jakarta.validation.constraints.Negative;
import jakarta.validation.constraints.NegativeOrZero;
import jakarta.validation.constraints.Positive;
import jakarta.validation.constraints.PositiveOrZero;
import jakarta.validation.groups.Default;
import jakarta.validation.metadata.ConstraintDescriptor;
import jakarta.validation.metadata.PropertyDescriptor;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/** Reads the numeric limits of an input's fields from Bean Validation, so that clients can keep within the same ones. */
final class InputBounds {
    private static final Set<Class<?>> LOWER =
            Set.of(Min.class, DecimalMin.class, Positive.class, PositiveOrZero.class);
    private static final Set<Class<?>> UPPER =
            Set.of(Max.class, DecimalMax.class, Negative.class, NegativeOrZero.class);

    private InputBounds() {}

    static List<ServerMessage.Bound> of(Rules rules, Validator validator) {
        return rules.neutralInput()
                .map(input -> of(rules.catalog().codec(input.getClass()), validator))
                .orElse(List.of());
    }

    private static List<ServerMessage.Bound> of(Codec codec, Validator validator) {
        List<ServerMessage.Bound> bounds = new ArrayList<>();
        for (WireType.Field field : codec.type().struct().fields()) {
            PropertyDescriptor property =
                    validator.getConstraintsForClass(codec.javaType()).getConstraintsForProperty(field.name());
            if (property == null || codec.number(field.name()).isEmpty()) {
                continue;
            }
            Class<?> javaType = property.getElementClass();
            Numbers numbers = new Numbers(field.type(), javaType == float.class || javaType == Float.class);
            double min = -Double.MAX_VALUE;
            double max = Double.MAX_VALUE;
            for (ConstraintDescriptor<?> constraint : withParts(property.findConstraints()
                    .unorderedAndMatchingGroups(Default.class)
                    .getConstraintDescriptors())) {
                Class<?> kind = constraint.getAnnotation().annotationType();
                if (!LOWER.contains(kind) && !UPPER.contains(kind)) {
                    continue;
                }
                BigDecimal limit =
                        new BigDecimal(String.valueOf(constraint.getAttributes().getOrDefault("value", 0)));
                boolean exclusive = kind == Positive.class
                        || kind == Negative.class
                        || Objects.equals(constraint.getAttributes().get("inclusive"), false);
                if (LOWER.contains(kind)) {
                    // Subtracted from zero, since negating can give -0, which validation counts as below 0.
                    min = Math.max(min, 0 - numbers.largestBelow(limit.negate(), exclusive));
                } else {
                    max = Math.min(max, numbers.largestBelow(limit, exclusive));
                }
            }
            if (min != -Double.MAX_VALUE || max != Double.MAX_VALUE) {
                bounds.add(new ServerMessage.Bound(field.name(), min, max));
            }
        }
        return List.copyOf(bounds);
    }

    /** A constraint such as {@code @Range} is made of others. */
    private static List<ConstraintDescriptor<?>> withParts(Set<ConstraintDescriptor<?>> constraints) {
        List<ConstraintDescriptor<?>> all = new ArrayList<>(constraints);
        constraints.forEach(constraint -> all.addAll(withParts(constraint.getComposingConstraints())));
        return all;
    }

    /** The numbers that a field can have on the wire; {@code single} if Java holds them in a float. */
    private record Numbers(WireType type, boolean single) {
        /** It bisects the doubles, because the obvious edge can be refused: 3.2f is a little more than 3.2. */
        double largestBelow(BigDecimal limit, boolean exclusive) {
            long rank = Long.MIN_VALUE;
            for (int bit = Long.SIZE - 1; bit >= 0; bit--) {
                long higher = rank + (1L << bit);
                int order = compare(at(higher), limit);
                if (exclusive ? order < 0 : order <= 0) {
                    rank = higher;
                }
            }
            return at(rank);
        }

        /** Never falls as the rank rises. */
        private double at(long rank) {
            long largest = Double.doubleToLongBits(
                    single && type instanceof WireType.Scalar ? Float.MAX_VALUE : Double.MAX_VALUE);
            long bits = Math.max(-largest, Math.min(rank, largest));
            double number = Math.copySign(Double.longBitsToDouble(Math.abs(bits)), (double) bits);
            return (type instanceof WireType.Scalar ? held(number) : Math.floor(number)) + 0.0;
        }

        private int compare(double wire, BigDecimal limit) {
            if (type instanceof WireType.Whole) {
                return new BigDecimal(wire).compareTo(limit);
            }
            double read = held(type instanceof WireType.Stepped stepped ? wire / stepped.scale() : wire);
            return Double.compare(read + 0.0, limit.doubleValue());
        }

        private double held(double number) {
            return single ? (float) number : number;
        }
    }
}
