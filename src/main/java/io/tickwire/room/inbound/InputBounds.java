package io.tickwire.room.inbound;

import io.tickwire.Internal;
import io.tickwire.game.Rules;
import io.tickwire.protocol.ServerMessage;
import io.tickwire.schema.WireType;
import io.tickwire.schema.codec.Codec;
import jakarta.validation.Validator;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Turns the limits of an input's fields into numbers as on the wire, so that clients can keep within the same ones. */
@Internal
public final class InputBounds {
    private InputBounds() {}

    public static List<ServerMessage.Bound> of(Rules rules, Validator validator) {
        return rules.neutralInput()
                .map(input -> of(rules.catalog().codec(input.getClass()), validator))
                .orElse(List.of());
    }

    private static List<ServerMessage.Bound> of(Codec codec, Validator validator) {
        List<ServerMessage.Bound> bounds = new ArrayList<>();
        for (LimitedField field : LimitedField.of(codec, validator)) {
            double min = -Double.MAX_VALUE;
            double max = Double.MAX_VALUE;
            for (NumberLimit limit : field.limits()) {
                if (limit.upper()) {
                    max = Math.min(max, largest(field, limit));
                } else {
                    // Subtracted from zero, since negating can give -0, which validation counts as below 0.
                    min = Math.max(min, 0 - largest(field, limit.negated()));
                }
            }
            bounds.add(new ServerMessage.Bound(field.name(), min, max, exact(field, min, -1), exact(field, max, 1)));
        }
        return List.copyOf(bounds);
    }

    /** The last long outward of an end, if the end falls short of it. Doubles are at most 1,024 apart here. */
    private static Optional<Long> exact(LimitedField field, double end, int outward) {
        long last = (long) end;
        while (field.type() == WireType.Whole.I64
                && last != (outward > 0 ? Long.MAX_VALUE : Long.MIN_VALUE)
                && field.allows(last + outward)) {
            last += outward;
        }
        return last == (long) end ? Optional.empty() : Optional.of(last);
    }

    /** It bisects the doubles, which needs no reasoning about how each type rounds. */
    private static double largest(LimitedField field, NumberLimit limit) {
        long rank = Long.MIN_VALUE;
        for (int bit = Long.SIZE - 1; bit >= 0; bit--) {
            long higher = rank + (1L << bit);
            double wire = at(field, higher);
            Number read = field.type() instanceof WireType.Whole
                    ? new BigDecimal(wire)
                    : field.held(field.type() instanceof WireType.Stepped stepped ? wire / stepped.scale() : wire);
            if (limit.allows(read, field.type())) {
                rank = higher;
            }
        }
        return at(field, rank);
    }

    /** A number that the field can have on the wire. It never falls as the rank rises. */
    private static double at(LimitedField field, long rank) {
        boolean scalar = field.type() instanceof WireType.Scalar;
        long largest = Double.doubleToLongBits(field.single() && scalar ? Float.MAX_VALUE : Double.MAX_VALUE);
        long bits = Math.max(-largest, Math.min(rank, largest));
        double number = Math.copySign(Double.longBitsToDouble(Math.abs(bits)), (double) bits);
        return (scalar ? field.held(number).doubleValue() : Math.floor(number)) + 0.0;
    }
}
