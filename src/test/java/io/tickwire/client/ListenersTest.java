package io.tickwire.client;

import static org.assertj.core.api.Assertions.assertThat;

import io.tickwire.game.Player;
import io.tickwire.game.RoomType;
import io.tickwire.testkit.TestServer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class ListenersTest {
    private final TestServer server = TestServer.of(RoomType.named("hall").build());
    private final ClientRoom room = server.player("Ann").join("hall").client();
    private final List<String> heard = new ArrayList<>();

    @Test
    void aRemovedListenerHearsNoMoreAndTheOthersCarryOn() {
        Runnable remove = room.onEnter(Player.class, (entity, player) -> heard.add("first: " + player.name()));
        room.onEnter(Player.class, (entity, player) -> heard.add("second: " + player.name()));
        server.advance(Duration.ofSeconds(1));

        remove.run();
        server.player("Bob").join("hall");
        server.advance(Duration.ofSeconds(1));

        assertThat(heard).containsExactly("first: Ann", "second: Ann", "second: Bob");
    }

    @Test
    void callsThatWereDueGoWithTheirListener() {
        room.onEnter(Player.class, (entity, player) -> heard.add(player.name())).run();

        server.advance(Duration.ofSeconds(1));

        assertThat(heard).isEmpty();
    }
}
