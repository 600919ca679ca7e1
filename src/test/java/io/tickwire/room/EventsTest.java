package io.tickwire.room;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tickwire.ecs.Entity;
import io.tickwire.game.Reason;
import io.tickwire.game.Team;
import io.tickwire.game.Visibility;
import io.tickwire.game.World;
import io.tickwire.protocol.MatchRequest;
import io.tickwire.testkit.Purse;
import io.tickwire.testkit.Purse.Coins;
import io.tickwire.testkit.Purse.Note;
import io.tickwire.testkit.TestPlayer;
import io.tickwire.testkit.TestServer;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class EventsTest {
    record Secret() {}

    private final TestServer server = TestServer.of(Purse.game()
            .maxSpectators(1)
            .components(Secret.class)
            .visibility(Visibility.team(Secret.class))
            .build());
    private final TestPlayer ann = server.player("ann").join("purse");
    private final TestPlayer bob = server.player("bob").join("purse");
    private final TestPlayer cat = server.player("cat").join("purse");
    private final TestPlayer eye =
            server.player("eye").join(MatchRequest.type("purse").asSpectator());
    private final World world = ann.room().world();

    @Test
    void eachAudienceGetsItsOwnEventsInOrder() {
        world.set(ann.entity(), new Team(1));
        world.set(bob.entity(), new Team(1));
        world.set(cat.entity(), new Team(2));
        Entity trap = world.spawnFor(ann.entity(), new Secret());
        ann.room().tick(1);
        world.emitTo(new Team(1), new Note("team"));
        world.emit(new Note("all"));
        world.emitAt(trap, new Note("watchers"));
        world.emitTo(cat.entity(), new Note("one"));
        world.emitAtExceptOwner(trap, new Note("others"));
        world.emitTo(Entity.WORLD, new Note("nobody"));
        ann.room().tick(1);
        assertThat(Purse.notes(ann)).containsExactly("team", "all", "watchers");
        assertThat(Purse.notes(bob)).containsExactly("team", "all", "watchers", "others");
        assertThat(Purse.notes(cat)).containsExactly("all", "one");
        assertThat(Purse.notes(eye)).containsExactly("all");
    }

    @Test
    void anEventComesAfterTheStateOfItsTick() {
        List<Integer> seen = new ArrayList<>();
        ann.client().onEvent(Note.class, (at, note) -> seen.add(Purse.coins(ann)));
        world.emit(new Note("paid"));
        world.set(ann.entity(), new Coins(9));
        ann.room().tick(1);
        assertThat(seen).containsExactly(9);
    }

    @Test
    void aKickedPlayerStillGetsTheLastEventsAndState() {
        world.kick(bob.entity(), "Be nice");
        world.emitTo(bob.entity(), new Note("bye"));
        ann.room().tick(1);
        assertThat(Purse.notes(bob)).containsExactly("bye");
        assertThat(bob.world().exists(bob.entity())).isFalse();
        assertThat(bob.client().closeReason()).contains(new Reason(Reason.KICKED, "Be nice"));
    }

    @Test
    void anUndeclaredEventNamesItselfAndTheCure() {
        assertThatThrownBy(() -> world.emit(new Secret())).hasMessageContainingAll("Secret", "events(...)");
    }
}
