package io.tickwire.room;

import static io.tickwire.room.Track.last;
import static io.tickwire.room.Track.stamp;
import static org.assertj.core.api.Assertions.assertThat;

import io.tickwire.protocol.ClientMessage;
import io.tickwire.protocol.ServerMessage.Pong;
import io.tickwire.protocol.ServerMessage.Refused;
import io.tickwire.protocol.ServerMessage.Tick;
import io.tickwire.schema.Packer;
import io.tickwire.testkit.RawClient;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class StampedInputsTest {
    private final Track track = new Track(type -> type);
    private final RawClient ann = track.join("ann");
    private final long now = track.world.tick();

    @Test
    void aBurstIsUsedOneInputATick() {
        for (int i = 1; i <= 4; i++) {
            stamp(ann, i, now + i, 0);
        }
        for (int i = 1; i <= 4; i++) {
            track.room.tick(1);
            assertThat(track.x(ann)).isEqualTo(i * (i + 1) / 2f);
            assertThat(last(ann, Tick.class)).isEqualTo(new Tick(now + i, 4 - i, 1, false));
        }
    }

    @Test
    void theFirstInputForATickStandsAndUnstampedOnesNoLongerCount() {
        stamp(ann, 1, now + 1, 0);
        stamp(ann, 5, now + 1, 0);
        ann.input(new Track.Run(7));
        track.room.tick(1);
        stamp(ann, 9, now + 1, 0);
        track.room.tick(1);
        assertThat(track.x(ann)).isEqualTo(2);
    }

    @Test
    void theTicksBeforeTheFirstStampAreNoMisses() {
        stamp(ann, 1, now + 4, 0);
        track.room.tick(4);
        assertThat(ann.messages(Tick.class)).hasSize(5).allMatch(tick -> !tick.missed() && tick.wanted() == 1);
    }

    @Test
    void aMissRepeatsTheLastInputAndGrowsTheBufferForAWhile() {
        stamp(ann, 2, now + 1, 0);
        track.room.tick(3);
        assertThat(track.x(ann)).isEqualTo(6);
        assertThat(last(ann, Tick.class)).isEqualTo(new Tick(now + 3, -2, 3, true));
        for (int i = 4; i < 94; i++) {
            stamp(ann, 0, now + i, 0);
            track.room.tick(1);
        }
        assertThat(ann.messages(Tick.class)).contains(new Tick(now + 30, 0, 3, false), new Tick(now + 50, 0, 2, false));
        assertThat(last(ann, Tick.class).wanted()).isEqualTo(1);
    }

    @Test
    void aLateInputStandsInForAMissingOneButNotForOneOnTime() {
        stamp(ann, 1, now - 1, 0);
        track.room.tick(1);
        assertThat(last(ann, Tick.class).missed()).isTrue();
        stamp(ann, 9, now, 0);
        stamp(ann, 2, now + 2, 0);
        track.room.tick(1);
        assertThat(track.x(ann)).isEqualTo(3);
    }

    @Test
    void anInputTooFarAheadTooLongOrOutOfBoundsIsRefused() {
        stamp(ann, 1, now + 1 + 60, 0);
        stamp(ann, 1, now + 1 + 61, 0);
        ann.post(new ClientMessage.Input(new Packer().string("x".repeat(1022)).toBytes(), now + 1, 0).encode());
        stamp(ann, 10, now + 1, 0);
        track.room.tick(1);
        assertThat(ann.messages(Refused.class))
                .extracting(Refused::message)
                .satisfiesExactly(
                        text -> assertThat(text).contains("too far ahead"),
                        text -> assertThat(text).contains("longer than 1024"),
                        text -> assertThat(text).contains("Run.by"));
        assertThat(track.x(ann)).isZero();
        assertThat(last(ann, Tick.class).buffered()).isEqualTo(60);
    }

    @Test
    void aNewConnectionFollowsNothingAndHasNoInputsWaiting() {
        stamp(ann, 5, now + 3, 0);
        track.room.tick(1);
        RawClient again = RawClient.joining(track.server, "ann", track.room.id());
        track.room.tick(4);
        assertThat(again.messages(Tick.class)).isEmpty();
        assertThat(track.x(again)).isZero();
    }

    @Test
    void aPausedRoomTellsOfNoTickAndKeepsNoInputButAnswersAPing() {
        track.pause();
        stamp(ann, 5, now + 1, 0);
        ann.post(new ClientMessage.Ping(7).encode());
        track.server.advance(Duration.ofSeconds(1));
        assertThat(last(ann, Pong.class).tick()).isEqualTo(now);
        track.server.advanceUntil(track.room.room().control().resume()::isDone);
        track.room.tick(1);
        assertThat(ann.messages(Tick.class)).extracting(Tick::tick).containsExactly(now, now + 1, now + 2);
        assertThat(track.x(ann)).isZero();
    }

    @Test
    void aStalledClientGetsOneTickWhichTellsOfAMissInTheStall() {
        ann.backlog = 1;
        stamp(ann, 1, now + 1, 0);
        stamp(ann, 1, now + 3, 0);
        stamp(ann, 1, now + 4, 0);
        track.room.tick(3);
        ann.backlog = 0;
        track.room.tick(1);
        assertThat(ann.messages(Tick.class)).containsExactly(new Tick(now, 0, 1, false), new Tick(now + 4, 0, 2, true));
    }

    @Test
    void theLatestPingIsAnsweredWithAllTheTimeThatItWasHeld() {
        ann.backlog = 1;
        ann.post(new ClientMessage.Ping(1).encode());
        track.server.advance(Duration.ofMillis(10));
        Duration sent = track.server.elapsed();
        ann.post(new ClientMessage.Ping(2).encode());
        track.room.tick(3);
        ann.backlog = 0;
        track.room.tick(1);
        assertThat(ann.messages(Pong.class))
                .containsExactly(
                        new Pong(2, now + 4, track.server.elapsed().minus(sent).toNanos() / 1000));
    }
}
