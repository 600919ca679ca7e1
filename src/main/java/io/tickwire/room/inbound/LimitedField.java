package io.tickwire.room.inbound;

import io.tickwire.schema.WireType;
import io.tickwire.schema.codec.Codec;
import jakarta.validation.Validator;
import jakarta.validation.metadata.BeanDescriptor;
import jakarta.validation.metadata.PropertyDescriptor;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToDoubleFunction;

/** A numeric field of an input or a command that has limits; {@code single} if Java holds it in a float. */
record LimitedField(
        String name, WireType type, boolean single, ToDoubleFunction<Record> getter, List<NumberLimit> limits) {
    static List<LimitedField> of(Codec codec, Validator validator) {
        BeanDescriptor bean = validator.getConstraintsForClass(codec.javaType());
        List<LimitedField> fields = new ArrayList<>();
        for (WireType.Field field : codec.type().struct().fields()) {
            PropertyDescriptor property = bean.getConstraintsForProperty(field.name());
            if (property != null) {
                boolean single = property.getElementClass() == float.class || property.getElementClass() == Float.class;
                List<NumberLimit> limits = NumberLimit.on(property);
                codec.number(field.name())
                        .filter(getter -> !limits.isEmpty())
                        .ifPresent(getter ->
                                fields.add(new LimitedField(field.name(), field.type(), single, getter, limits)));
            }
        }
        return fields;
    }

    boolean allows(Number number) {
        return limits.stream().allMatch(limit -> limit.allows(number, type));
    }

    /** A fraction as the game gets it. */
    Number held(double number) {
        if (single) {
            return (float) number;
        }
        return number;
    }
}
