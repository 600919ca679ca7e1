package io.tickwire.game;

import io.tickwire.Internal;
import io.tickwire.schema.WireType;
import io.tickwire.schema.codec.Codec;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.BiPredicate;

/**
 * What a room type declares about outlasting a match: sleep, keys, players' data, transfers and messages.
 *
 * @param messages those for the room itself, whose handlers get {@link Entity#WORLD} for a player
 */
@Internal
public record Persistence(
        boolean persistent,
        BiConsumer<World, Duration> onWake,
        BiPredicate<Identity, String> mayCreate,
        BiPredicate<Identity, String> mayEnter,
        List<Class<? extends Record>> playerData,
        RoomType.TransferHook onTransferRefused,
        List<Rules.Command> messages,
        List<Rules.Command> playerMessages) {
    /** Throws an {@link IllegalArgumentException} if it contradicts the rest of the declaration. */
    void check(Rules rules) {
        boolean hasMessages = !messages.isEmpty() || !playerMessages.isEmpty();
        refuse(
                !rules.isDurable() && (persistent || hasMessages || !playerData.isEmpty()),
                "persistent(), playerData(...) and messages need a room that is saved, not Durability.NONE");
        refuse(
                rules.lockstep() && (hasMessages || !playerData.isEmpty()),
                "a lockstep room cannot have playerData(...) or messages: its clients could not do the same");
        refuse(
                playerData.isEmpty() && !playerMessages.isEmpty(),
                "playerMessage(...) needs playerData(...), since a player's messages follow their data");
        for (Class<? extends Record> type : playerData) {
            refuse(
                    TypeCatalog.BUILT_IN.contains(type) || rules.logic().input().equals(Optional.of(type)),
                    type.getName() + " belongs to the seat, and cannot be playerData");
            checkPortable(type);
        }
        for (List<Rules.Command> handlers : List.of(messages, playerMessages)) {
            Set<String> names = new HashSet<>();
            for (Rules.Command handler : handlers) {
                refuse(
                        !names.add(Codec.exact(handler.type()).type().name()),
                        handler.type().getName() + " has two handlers, or the name of another message");
                handler.result().ifPresent(Codec::exact);
            }
        }
    }

    private static void checkPortable(Class<? extends Record> type) {
        WireType.Struct struct = Codec.exact(type).type().struct();
        checkPortable(struct, struct.name());
    }

    private static void checkPortable(WireType type, String path) {
        refuse(
                type == WireType.Whole.ENTITY
                        || type.equals(Codec.exact(Timer.class).type().struct()),
                "the playerData field " + path
                        + " names an entity or a timer, which means nothing in the player's next room");
        if (type instanceof WireType.Struct struct) {
            struct.fields().forEach(field -> checkPortable(field.type(), path + "." + field.name()));
        } else if (type instanceof WireType.Repeated repeated) {
            repeated.pattern().forEach(item -> checkPortable(item, path));
        } else if (type instanceof WireType.Maybe maybe) {
            checkPortable(maybe.value(), path);
        }
    }

    private static void refuse(boolean condition, String problem) {
        if (condition) {
            throw new IllegalArgumentException(problem);
        }
    }
}
