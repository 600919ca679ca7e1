package io.tickwire.game;

import io.tickwire.schema.Replicated;
import io.tickwire.schema.Schema;
import io.tickwire.schema.WireType;
import io.tickwire.schema.codec.Codec;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Refuses a lockstep room type whose clients could not all compute the same world, or would learn a secret by it. */
final class LockstepChecks {
    private static final int MAX_TICK_RATE = 60;

    private LockstepChecks() {}

    static void check(Rules rules, Map<Class<? extends Record>, Replicated.To> audiences, boolean hasRestoreHook) {
        refuse(rules.logic().input().isEmpty(), "needs an input(...), since inputs are all that it sends");
        refuse(
                rules.tickRate() > MAX_TICK_RATE,
                "has a tickRate of at most " + MAX_TICK_RATE + ", not " + rules.tickRate());
        refuse(!rules.visibility().isEmpty(), "cannot have visibility rules: every client computes the whole world");
        refuse(rules.budget().isPresent(), "cannot have a byteBudget: it sends no state to hold back");
        refuse(rules.memory().rewind().isPresent(), "cannot have lagCompensation: its clients roll back instead");
        refuse(rules.memory().killCam().isPresent(), "cannot have a killCam: it sends no state; record the match");
        refuse(
                rules.durability() == Durability.STRICT,
                "cannot have STRICT durability: it has no commands to hold back; use PERIODIC");
        refuse(hasRestoreHook, "cannot have onRestore or onWake: its clients would not run it");
        rules.commands().keySet().stream()
                .map(Class::getName)
                .sorted()
                .forEach(name -> refuse(true, "cannot have the command " + name + ": make it a field of the input"));
        for (Codec component : rules.catalog().components()) {
            checkAudience(component, audiences.get(component.javaType()), rules);
        }
        for (Schema.Type type : rules.catalog().types()) {
            checkExact(type.struct(), type.name());
        }
    }

    private static void checkAudience(Codec component, Replicated.@Nullable To declared, Rules rules) {
        Class<? extends Record> type = component.javaType();
        boolean exempt =
                TypeCatalog.BUILT_IN.contains(type) || rules.logic().input().equals(Optional.of(type));
        boolean hidden = declared != null
                ? declared != Replicated.To.EVERYONE
                : !exempt && component.audience() != Replicated.To.EVERYONE;
        refuse(
                hidden,
                "cannot hide the component " + type.getName()
                        + ": every client computes the whole world, so it must be @Replicated to everyone");
    }

    private static void checkExact(WireType type, String path) {
        if (type instanceof WireType.Struct struct) {
            struct.fields().forEach(field -> checkExact(field.type(), path + "." + field.name()));
        } else if (type instanceof WireType.Repeated repeated) {
            repeated.pattern().forEach(item -> checkExact(item, path));
        } else if (type instanceof WireType.Maybe maybe) {
            checkExact(maybe.value(), path);
        }
        refuse(
                type == WireType.Scalar.F32 || type == WireType.Scalar.F64 || type instanceof WireType.Stepped,
                "cannot have the floating-point field " + path
                        + ": platforms round differently; use an integer or a fixed-point number");
    }

    private static void refuse(boolean condition, String problem) {
        if (condition) {
            throw new IllegalArgumentException("a lockstep room " + problem);
        }
    }
}
