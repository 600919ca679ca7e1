package io.tickwire.storage;

import static io.tickwire.storage.RoomStoreContract.OLD;
import static io.tickwire.storage.RoomStoreContract.room;
import static org.assertj.core.api.Assertions.assertThat;

import io.tickwire.cluster.MessageStore.Delivery;
import io.tickwire.cluster.PlayerStore.StoredPlayer;
import io.tickwire.cluster.RoomStore;
import io.tickwire.cluster.RoomStore.Claim;
import io.tickwire.cluster.StoredRoom;
import io.tickwire.cluster.Write;
import io.tickwire.game.Recipient;
import io.tickwire.room.context.EncodedSave;
import io.tickwire.room.context.EncodedSave.Kind;
import io.tickwire.room.context.MessageOutcome;
import io.tickwire.room.context.MessageOutcome.Applied;
import io.tickwire.room.context.OutgoingMessage;
import io.tickwire.room.context.PlayerClaim;
import io.tickwire.room.context.PlayerClaim.Granted;
import io.tickwire.room.context.SaveEffect;
import io.tickwire.room.context.SaveEffect.PutPlayer;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import org.junit.jupiter.api.BeforeEach;

/** Shorthand for the parts of {@link RoomStoreContract}. Node a runs the rooms r and s, under epoch 1. */
abstract class StoreFixture {
    static final long NOW = 1_000_000;
    static final Recipient ANN = Recipient.player("ann");
    static final Recipient ROOM = Recipient.room("r");
    static final MessageOutcome DONE = new Applied(Optional.empty());

    final RoomStore store;

    StoreFixture(RoomStore store) {
        this.store = store;
    }

    @BeforeEach
    void twoRoomsRun() {
        store.insert(room("r"), "a");
        store.insert(room("s"), "a");
    }

    static StoredRoom keyed(String id, String type, String key) {
        return new StoredRoom(
                id, type, Map.of(), true, Optional.empty(), Optional.of(key), false, Optional.empty(), 7, 1);
    }

    static EncodedSave save(Kind kind, int content, long at, SaveEffect... effects) {
        return new EncodedSave(kind, new byte[] {(byte) content}, List.of(effects), at);
    }

    static EncodedSave effects(SaveEffect... effects) {
        return new EncodedSave(Kind.NOTHING, new byte[0], List.of(effects), NOW);
    }

    static OutgoingMessage message(Recipient to, String key) {
        return new OutgoingMessage(to, key, "Gift", OLD);
    }

    static PutPlayer gold(long token, byte[] value) {
        return new PutPlayer("ann", token, Set.of(), Map.of("Gold", value));
    }

    void write(Write... writes) {
        assertThat(store.write("a", List.of(writes))).isEmpty();
    }

    void apply(String roomId, SaveEffect... effects) {
        write(new Write.Save(roomId, 1, effects(effects)));
    }

    void sleep(String roomId) {
        write(new Write.Sleep(roomId, 1, effects(), OptionalLong.empty()));
    }

    Claim claimRoom(String roomId) {
        return store.claim("b", List.of(roomId)).get(0);
    }

    PlayerClaim claim(String roomId, String playerId) {
        return store.players().claim("a", roomId, 1, playerId, playerId).orElseThrow();
    }

    long hold(String roomId, String playerId) {
        return ((Granted) claim(roomId, playerId)).token();
    }

    StoredPlayer ann() {
        return store.players().find("ann").orElseThrow();
    }

    long add(Recipient to, String key) {
        return store.messages().add(message(to, key), NOW);
    }

    List<Delivery> due(long now) {
        return store.messages().due("a", now, List.of(), 1000);
    }

    List<Long> dueIds(long now) {
        return due(now).stream().map(delivery -> delivery.message().id()).toList();
    }
}
