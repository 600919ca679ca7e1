package io.tickwire.room;

import io.tickwire.game.Rules;
import io.tickwire.protocol.ServerMessage;
import io.tickwire.schema.Codec;
import io.tickwire.schema.WireType;
import jakarta.validation.Validator;
import jakarta.validation.metadata.ConstraintDescriptor;
import jakarta.validation.metadata.PropertyDescriptor;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/** Reads the numeric limits of an input's fields from Bean Validation, so that clients can keep within the same ones. */
final class InputBounds {
    private static final Set<String> LOWER = Set.of("Min", "DecimalMin", "Positive", "PositiveOrZero");
    private static final Set<String> UPPER = Set.of("Max", "DecimalMax", "Negative", "NegativeOrZero");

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
            double min = -Double.MAX_VALUE;
            double max = Double.MAX_VALUE;
            for (ConstraintDescriptor<?> constraint : property.getConstraintDescriptors()) {
                String name = constraint.getAnnotation().annotationType().getSimpleName();
                boolean single = property.getElementClass() == float.class || property.getElementClass() == Float.class;
                if (LOWER.contains(name)) {
                    min = Math.max(min, -edge(constraint, -1, field.type(), single));
                } else if (UPPER.contains(name)) {
                    max = Math.min(max, edge(constraint, 1, field.type(), single));
                }
            }
            if (min != -Double.MAX_VALUE || max != Double.MAX_VALUE) {
                bounds.add(new ServerMessage.Bound(field.name(), min, max));
            }
        }
        return List.copyOf(bounds);
    }

    /** The largest wire number that is within a limit once it has been read; for a lower limit, with sign -1, mirrored. */
    private static double edge(ConstraintDescriptor<?> constraint, int sign, WireType type, boolean single) {
        double limit = sign
                * Double.parseDouble(String.valueOf(constraint.getAttributes().getOrDefault("value", 0)));
        String name = constraint.getAnnotation().annotationType().getSimpleName();
        boolean exclusive = name.equals("Positive")
                || name.equals("Negative")
                || Objects.equals(constraint.getAttributes().get("inclusive"), false);
        boolean floating = type instanceof WireType.Scalar;
        double scale = type instanceof WireType.Stepped stepped ? stepped.scale() : 1;
        double edge = floating ? (single ? (float) limit : limit) : Math.ceil(limit * scale);
        // 3.2f is a little more than 3.2, so the obvious edge can be one that validation refuses.
        while (true) {
            double read = single ? (float) (edge / scale) : edge / scale;
            if (exclusive ? read < limit : read <= limit) {
                return edge;
            }
            edge = floating && single
                    ? Math.nextDown((float) edge)
                    : Math.min(Math.nextDown(edge), floating ? edge : edge - 1);
        }
    }
}
