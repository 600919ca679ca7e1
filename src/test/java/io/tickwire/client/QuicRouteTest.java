package io.tickwire.client;

import static io.tickwire.client.Transport.Kind.QUIC;
import static io.tickwire.client.Transport.Kind.WEBSOCKET;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tickwire.client.ScriptedNodes.Line;
import io.tickwire.ecs.Entity;
import io.tickwire.game.Reason;
import io.tickwire.game.Refusal;
import io.tickwire.protocol.ServerMessage;
import io.tickwire.protocol.quic.QuicAddress;
import io.tickwire.schema.Schema;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class QuicRouteTest {
    private static final String A = "wss://a/ws";
    private static final String B = "wss://b/ws";
    private static final String FIRST = "a:7 " + "1".repeat(64);
    private static final String SECOND = "a:7 " + "2".repeat(64);
    private static final ServerMessage.Closed REPLACED = new ServerMessage.Closed(Reason.REPLACED, "");

    private final ScriptedNodes nodes = new ScriptedNodes();
    private TransportPreference preference = new TransportPreference(Optional.empty(), () -> true);

    @Test
    void theWaitForBlockedUdpIsPaidOnce() {
        Reconnector dialer = dial(FIRST);
        pass(dialer, 770);
        assertThat(nodes.urls()).containsExactly(url(FIRST), A);
        assertThat(nodes.lines.get(0).closed).isTrue();

        join(dialer).drop();
        pass(dialer, 120);
        dial(FIRST);

        assertThat(nodes.urls()).containsExactly(url(FIRST), A, A, A);
    }

    @Test
    void aSlowJoinAfterTheHandshakeStaysOnQuic() {
        Reconnector dialer = dial(FIRST);
        nodes.last().beat();
        pass(dialer, 3000);
        join(dialer);

        assertThat(nodes.urls()).containsExactly(url(FIRST));
        assertThat(dialer.transport()).isEqualTo(QUIC);
    }

    @Test
    void aMoveGoesStraightToTheNewOwnersQuic() {
        Reconnector dialer = dial(FIRST);
        join(dialer).redirect(B, "b:9");
        dialer.next();
        join(dialer);

        assertThat(nodes.urls()).containsExactly(url(FIRST), "quic://b:9");
        assertThat(dialer.match().url()).hasToString(B);
    }

    @Test
    void afterARestartItTakesItsSeatOverToTheNewCertificate() {
        Reconnector dialer = fallenBack();
        Line webSocket = nodes.last();
        pass(dialer, 30);
        assertThat(nodes.urls()).containsExactly(url(FIRST), A, url(SECOND));
        assertThat(nodes.last().frames.get(1).find("session")).contains("7");
        assertThat(webSocket.closed).isFalse();

        dialer.dismissed(REPLACED);
        assertThat(dialer.isHandingOver()).isTrue();
        join(dialer);

        assertThat(webSocket.closed).isTrue();
        assertThat(dialer.transport()).isEqualTo(QUIC);
        assertThatThrownBy(() -> dialer.dismissed(REPLACED)).isInstanceOf(Refusal.class);
    }

    @Test
    void theGameHearsOfAFallbackOnlyIfItIsSlowOrFails() {
        Reconnector slow = dial(FIRST);
        join(slow).drop();
        pass(slow, 990);
        assertThat(slow.isHandingOver()).isTrue();
        pass(slow, 10);
        assertThat(slow.isHandingOver()).isFalse();

        preference.doubtsQuic = false;
        Reconnector failing = dial(FIRST);
        join(failing).drop();
        nodes.onDial = Line::drop;
        pass(failing, 20);
        assertThat(failing.isHandingOver()).isFalse();
    }

    @Test
    void triesThatFailGrowRareAndLeaveTheGameAlone() {
        Reconnector dialer = fallenBack();
        nodes.onDial = Line::drop;
        pass(dialer, 600_000);

        assertThat(nodes.questions).hasSize(9);
        assertThat(dialer.isJoined()).isTrue();
        assertThat(dialer.transport()).isEqualTo(WEBSOCKET);
    }

    @Test
    void aSuccessorThatTakesTheSeatAndDiesIsAMereDrop() {
        Reconnector dialer = fallenBack();
        nodes.onDial = Line::drop;
        pass(dialer, 100);

        dialer.dismissed(REPLACED);
        pass(dialer, 110);

        assertThat(nodes.urls()).startsWith(url(FIRST), A, url(SECOND), A);
    }

    @Test
    void oneWhoInsistsOnQuicNeverDialsWebSocket() {
        preference = new TransportPreference(Optional.of(QUIC), () -> true);
        assertThatThrownBy(() -> dial("")).hasMessageContaining("does not offer QUIC");
        Reconnector dialer = dial(FIRST);
        nodes.lobby = () -> CompletableFuture.completedFuture(match(SECOND));
        nodes.onDial = Line::drop;
        join(dialer).drop();
        pass(dialer, 4000);

        assertThat(nodes.urls()).containsOnly(url(FIRST), url(SECOND)).endsWith(url(SECOND));
    }

    @Test
    void withNoOfferTheLobbyIsNotAskedAndNoLibraryIsLoaded() {
        preference = new TransportPreference(Optional.empty(), () -> {
            throw new AssertionError("The library was loaded");
        });
        Reconnector dialer = dial("");
        join(dialer);
        pass(dialer, 10_000);

        assertThat(nodes.urls()).containsExactly(A);
        assertThat(nodes.questions).isEmpty();
    }

    private Reconnector fallenBack() {
        nodes.lobby = () -> CompletableFuture.completedFuture(match(SECOND));
        Reconnector dialer = dial(FIRST);
        join(dialer).drop();
        dialer.next();
        join(dialer);
        return dialer;
    }

    private Reconnector dial(String quic) {
        ClientSettings base = nodes.settings(List.of());
        return new Reconnector(
                new ClientSettings(
                        nodes, base.token(), List.of(), base.clock(), base.jitter(), base.lobby(), preference),
                match(quic),
                false,
                new Counters());
    }

    private Line join(Reconnector dialer) {
        Line line = nodes.last().accept();
        dialer.next();
        Schema empty = new Schema(List.of(), Optional.empty(), List.of(), List.of());
        dialer.welcomed(new ServerMessage.Welcome(
                "room", "arena", Map.of(), 1, 30, new Entity(1), 7, empty, List.of(), OptionalLong.empty()));
        dialer.joined();
        return line;
    }

    private void pass(Reconnector dialer, long time) {
        for (long end = nodes.millis + time; nodes.millis < end; nodes.millis += 10) {
            dialer.next();
        }
    }

    private static Match match(String quic) {
        return new Match("room", URI.create(A), Optional.empty(), QuicAddress.parse(quic));
    }

    private static String url(String quic) {
        return QuicAddress.parse(quic).orElseThrow().url().toString();
    }
}
