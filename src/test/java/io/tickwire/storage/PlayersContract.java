package io.tickwire.storage;

import static io.tickwire.storage.RoomStoreContract.NEW;
import static io.tickwire.storage.RoomStoreContract.OLD;
import static org.assertj.core.api.Assertions.assertThat;

import io.tickwire.cluster.PlayerStore.StoredPlayer;
import io.tickwire.cluster.RoomStore;
import io.tickwire.cluster.Write;
import io.tickwire.room.context.PlayerClaim.Granted;
import io.tickwire.room.context.PlayerClaim.Held;
import io.tickwire.room.context.SaveEffect.PutPlayer;
import io.tickwire.room.context.SaveEffect.ReleasePlayer;
import io.tickwire.room.context.SaveEffect.Settle;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** Who holds a player, and what becomes of their data. */
abstract class PlayersContract extends StoreFixture {
    PlayersContract(RoomStore store) {
        super(store);
    }

    @Test
    void oneRoomHoldsAPlayerAndTheNextGetsTheLatestData() {
        long token = hold("r", "ann");
        assertThat(claim("s", "ann")).isEqualTo(claim("r", "ann")).isEqualTo(new Held("r", token));
        apply("r", new PutPlayer("ann", token, Set.of(), Map.of("Gold", OLD, "Bag", OLD, "Hat", new byte[0])));
        apply(
                "r",
                new PutPlayer("ann", token, Set.of("Gold", "Bag"), Map.of("Gold", NEW)),
                new ReleasePlayer("ann", token));
        Granted next = (Granted) claim("s", "ann");
        assertThat(next.token()).isNotIn(0L, token);
        assertThat(next.components()).hasSize(2).containsEntry("Gold", NEW).containsEntry("Hat", new byte[0]);
    }

    @Test
    void onlyTheRoomsOwnerClaimsForIt() {
        assertThat(store.players().claim("b", "r", 1, "ann", "Ann")).isEmpty();
        assertThat(store.players().claim("a", "r", 2, "ann", "Ann")).isEmpty();
        assertThat(store.players().find("ann")).isEmpty();
    }

    @Test
    void anEffectUnderAnotherTokenOrFromAnotherRoomDoesNothing() {
        long old = hold("r", "ann");
        apply("r", new ReleasePlayer("ann", old), gold(old, NEW));
        long token = hold("r", "ann");
        apply("r", gold(old, NEW), new ReleasePlayer("ann", old));
        apply("s", gold(token, NEW), new ReleasePlayer("ann", token));
        assertThat(ann()).isEqualTo(new StoredPlayer("ann", "ann", Optional.of("r"), token, Map.of()));
    }

    @Test
    void aRoomKeepsItsPlayersThroughACrashButNotWhileItIsSetAside() {
        hold("r", "ann");
        long bob = hold("r", "bob");
        long cy = hold("s", "cy");
        write(new Write.SetAside("r", 1, "threw", true));
        hold("s", "ann");
        store.leave("a");
        assertThat(claimRoom("r").players()).isEqualTo(Map.of("bob", bob));
        assertThat(claimRoom("s").players()).hasSize(2).containsEntry("cy", cy);
    }

    @Test
    void aDiscardedRoomReleasesItsPlayers() {
        hold("r", "ann");
        write(new Write.SetAside("r", 1, "threw", true));
        store.discard("r");
        assertThat(ann().roomId()).isEmpty();
    }

    @Test
    void playersAreFoundByIdOrByTheStartOfTheirLastName() {
        apply("r", new ReleasePlayer("1", hold("r", "1")));
        Map.of("1", "Émile", "2", "éMMA", "3", "Bob", "ém", "Émz")
                .forEach((id, name) -> store.players().claim("a", "r", 1, id, name));
        assertThat(store.players().search("ém", 9)).extracting(StoredPlayer::id).containsExactly("ém", "1", "2");
        assertThat(store.players().search("ÉM", 2))
                .extracting(StoredPlayer::name)
                .containsExactly("Émile", "éMMA");
    }

    @Test
    void erasingLeavesNothingAndNoTokenComesBack() {
        long token = hold("r", "ann");
        long settled = add(ANN, "1");
        add(ANN, "2");
        assertThat(store.players().erase("ann")).isFalse();
        apply("r", gold(token, NEW), new Settle(settled, DONE), new ReleasePlayer("ann", token));
        assertThat(store.players().erase("ann")).isTrue();
        assertThat(store.players().search("ann", 9)).isEmpty();
        assertThat(store.messages().outcomes(List.of(settled))).isEmpty();
        assertThat(hold("r", "ann")).isNotEqualTo(token);
        assertThat(ann().components()).isEmpty();
        assertThat(due(NOW)).isEmpty();
        assertThat(add(ANN, "1")).isGreaterThan(settled + 1);
    }
}
