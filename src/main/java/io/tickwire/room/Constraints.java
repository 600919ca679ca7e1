package io.tickwire.room;

import io.tickwire.schema.WireType;
import io.tickwire.schema.codec.Codec;
import jakarta.validation.ConstraintViolation;
import jakarta.validation.Path;
import jakarta.validation.Validator;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Bean Validation of a player's record, in which a fraction that is at its {@link NumberLimit} counts as that limit. */
final class Constraints {
    private final Validator validator;
    private final Map<Class<?>, List<LimitedField>> limited = new HashMap<>();

    Constraints(Validator validator) {
        this.validator = validator;
    }

    /** Each names its type and field. */
    List<String> violations(Codec codec, Record value) {
        List<String> found = new ArrayList<>();
        for (ConstraintViolation<Record> violation : validator.validate(value)) {
            if (!isOnlyRounding(codec, violation)) {
                found.add(describe(codec, violation.getPropertyPath().toString(), violation.getMessage()));
            }
        }
        return found.isEmpty() ? atExcludedLimits(codec, value) : found;
    }

    /** The validator lets these through whenever rounding falls on the inner side. */
    private List<String> atExcludedLimits(Codec codec, Record value) {
        List<String> found = new ArrayList<>();
        for (LimitedField field :
                limited.computeIfAbsent(codec.javaType(), type -> LimitedField.of(codec, validator))) {
            for (NumberLimit limit : field.limits()) {
                if (limit.exclusive()
                        && !(field.type() instanceof WireType.Whole)
                        && !limit.allows(field.held(field.getter().applyAsDouble(value)), field.type())) {
                    found.add(describe(codec, field.name(), limit.message()));
                }
            }
        }
        return found;
    }

    private static boolean isOnlyRounding(Codec codec, ConstraintViolation<Record> violation) {
        return violation.getInvalidValue() instanceof Number number
                && NumberLimit.satisfies(
                        number, typeAt(codec, violation.getPropertyPath()), violation.getConstraintDescriptor());
    }

    private static WireType typeAt(Codec codec, Path path) {
        WireType type = codec.type().struct();
        for (Path.Node node : path) {
            if (type instanceof WireType.Struct struct) {
                type = struct.fields().stream()
                        .filter(field -> field.name().equals(node.getName()))
                        .map(field -> innermost(field.type()))
                        .findFirst()
                        .orElse(type);
            }
        }
        return type;
    }

    private static WireType innermost(WireType type) {
        if (type instanceof WireType.Maybe maybe) {
            return innermost(maybe.value());
        }
        return type instanceof WireType.Repeated repeated ? innermost(repeated.typeAt(1)) : type;
    }

    private static String describe(Codec codec, String path, String message) {
        return codec.type().name() + (path.isEmpty() ? "" : "." + path) + ": " + message;
    }
}
