package io.tickwire.client;

import static io.tickwire.testkit.Purse.refusalOf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tickwire.game.Reason;
import io.tickwire.protocol.Code;
import io.tickwire.protocol.StompFrame;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import org.junit.jupiter.api.Test;

class RedialTest {
    private final List<Long> dials = new ArrayList<>();
    private final Deque<Transport.Listener> listeners = new ArrayDeque<>();
    private long millis;
    private boolean tokenFails;

    private final Dialer dialer = new Dialer(
            new ClientSettings(this::open, this::token, List.of(), () -> millis * 1_000_000, new Random(1)),
            new Match("room", URI.create("ws://test/ws"), Optional.empty()),
            false,
            new Stats());

    private String token() {
        dials.add(millis);
        if (tokenFails) {
            throw new UncheckedIOException(new IOException("offline"));
        }
        return "token";
    }

    private Transport.Channel open(URI url, Transport.Listener listener) {
        listeners.add(listener);
        return new Transport.Channel() {
            @Override
            public void send(byte[] bytes) {}

            @Override
            public void close() {}
        };
    }

    private void failEveryDialFor(long time) {
        for (long end = millis + time; millis < end; millis += 10) {
            while (!listeners.isEmpty()) {
                listeners.remove().closed("unreachable");
            }
            dialer.next();
        }
    }

    @Test
    void theWaitDoublesUpToFiveSecondsAndTheClientGivesUpAfterTenMinutes() {
        dialer.joined();
        failEveryDialFor(600_000);
        for (int i = 1; i < dials.size(); i++) {
            long full = Math.min(5000, 100L << Math.min(i - 1, 10));
            assertThat(dials.get(i) - dials.get(i - 1)).isBetween(full / 2, full + 20);
        }
        assertThat(dials).hasSizeGreaterThan(120);
        assertThat(refusalOf(() -> failEveryDialFor(6000))).isEqualTo(Reason.DISCONNECTED);
    }

    @Test
    void aFirstJoinIsNotRetried() {
        assertThatThrownBy(() -> failEveryDialFor(10)).hasMessageContaining("unreachable");
    }

    @Test
    void aTokenThatCannotBeRefreshedIsOneMoreFailedAttempt() {
        dialer.joined();
        tokenFails = true;
        failEveryDialFor(10_000);
        assertThat(dials).hasSizeBetween(5, 12);
    }

    @Test
    void aSilentServerIsDialledAgain() {
        dialer.joined();
        millis = 15_001;
        dialer.next();
        millis += 100;
        dialer.next();
        assertThat(dials).containsExactly(0L, 15_101L);
    }

    @Test
    void aRefusalThatWillNotPassEndsIt() {
        dialer.joined();
        listeners
                .remove()
                .received(StompFrame.of("ERROR", "code", Code.UNAUTHORIZED).encode());
        assertThat(refusalOf(dialer::next)).isEqualTo(Code.UNAUTHORIZED);
    }
}
