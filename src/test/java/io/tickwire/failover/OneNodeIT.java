package io.tickwire.failover;

import static org.assertj.core.api.Assertions.assertThat;

import io.tickwire.client.ClientRoom;
import io.tickwire.client.Match;
import io.tickwire.client.TickwireClient;
import io.tickwire.protocol.MatchRequest;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

class OneNodeIT {
    @RegisterExtension
    static final Nodes NODES = new Nodes();

    @Test
    void aNodeThatIsKilledAndStartedAgainOnSqliteCarriesOnWithEveryAcknowledgedCommand(@TempDir Path folder)
            throws IOException {
        try (NodeProcess node = NODES.start("sqlite", NodeProcess.on(folder.resolve("rooms.db")));
                Party party = new Party()) {
            node.up();
            TickwireClient friend = Party.guest(node);
            TickwireClient host = Party.guest(node);
            Match match = host.match(MatchRequest.newPrivate("strict"));
            Payer payer = new Payer(party, host.join(match));
            String rink = node.admin("POST", "/rooms", Map.of("type", "lockstep"))
                    .path("id")
                    .asString();
            Rivals rivals = new Rivals(party, node, rink);
            rivals.agreeWith(node);
            payer.paysOn();

            node.kill();
            node.up();

            payer.hasEachPaymentOnce();
            assertThat(payer.refusals()).isEmpty();
            assertThat(party.read(() -> payer.room.stats().reconnects())).isPositive();
            rivals.agreeWith(node);
            try (ClientRoom invited =
                    friend.join(MatchRequest.invite(match.invite().orElseThrow()))) {
                assertThat(invited.match().roomId()).isEqualTo(match.roomId());
                assertThat(invited.world()
                                .get(party.read(payer.room::player), Fair.Purse.class)
                                .coins())
                        .isPositive();
            }
        }
    }
}
