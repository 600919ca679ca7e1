package io.tickwire.room;

import io.tickwire.game.AnyOwner;
import io.tickwire.game.Refusal;
import io.tickwire.game.World;
import io.tickwire.protocol.Code;
import io.tickwire.schema.Unpacker;
import io.tickwire.schema.WireException;
import io.tickwire.schema.WireValues;
import io.tickwire.schema.codec.Codec;
import jakarta.validation.Validator;
import java.lang.reflect.RecordComponent;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** Turns a player's bytes into a record that the game can trust, or throws a {@link Refusal} that says what is wrong. */
final class MessageValidator {
    private static final int VIOLATIONS_SHOWN = 8;

    private final World world;
    private final Constraints constraints;
    private final Map<Class<?>, RecordComponent[]> fields = new HashMap<>();

    MessageValidator(World world, Validator validator) {
        this.world = world;
        constraints = new Constraints(validator);
    }

    static Record decode(Codec codec, byte[] bytes) {
        try {
            return codec.fromWire(codec.type().struct().read(Unpacker.finiteOnly(bytes)));
        } catch (WireException e) {
            throw new Refusal(
                    Code.INVALID, String.valueOf(e.within(codec.type().name()).getMessage()));
        }
    }

    void validate(Codec codec, Record value) {
        List<String> violations = constraints.violations(codec, value);
        if (!violations.isEmpty()) {
            throw new Refusal(
                    Code.INVALID,
                    violations.stream().sorted().limit(VIOLATIONS_SHOWN).collect(Collectors.joining("; ")));
        }
    }

    /** Every entity that a command names must be in the sender's view, and theirs unless its field says otherwise. */
    void checkEntities(Codec codec, Record command, Member sender, ViewFeed view) {
        RecordComponent[] declared = fields.computeIfAbsent(codec.javaType(), Class::getRecordComponents);
        List<Object> values = codec.toWire(command);
        for (int i = 0; i < declared.length; i++) {
            RecordComponent component = declared[i];
            boolean mustOwn = !component.isAnnotationPresent(AnyOwner.class);
            WireValues.forEachEntity(codec.type().struct().fields().get(i).type(), values.get(i), entity -> {
                boolean owns = world.owner(entity).equals(Optional.of(sender.entity));
                // Hidden and gone get the same answer, or commands could be used to probe the fog.
                if (!world.exists(entity) || !(owns || view.sees(entity))) {
                    throw new Refusal(Code.NO_SUCH_ENTITY, "There is no entity " + entity);
                }
                if (mustOwn && !owns) {
                    String field = codec.type().name() + "." + component.getName();
                    throw new Refusal(
                            Code.NOT_OWNER,
                            field + ": entity " + entity + " is not yours, and the field has no @AnyOwner");
                }
            });
        }
    }
}
