package io.tickwire.room;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tickwire.game.Durability;
import io.tickwire.game.RoomType;
import io.tickwire.protocol.LockstepMessage;
import io.tickwire.room.checkpoint.StoredCheckpoints;
import io.tickwire.schema.WireException;
import io.tickwire.simulation.WorldImage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import org.junit.jupiter.api.Test;

/** The fixtures stand for what users have stored. Never write them again; a new version gets new ones. */
class CheckpointFormatTest {
    private final RoomType type = Bank.game().durability(Durability.STRICT).build();

    private static byte[] fixture(String name) throws IOException {
        return Files.readAllBytes(Path.of("src/test/resources/fixtures", name));
    }

    private Bank open(byte[] bytes) {
        return new Bank(type, 2, Optional.of(bytes));
    }

    @Test
    void aVersionOneCheckpointOfAReplicatedRoomOpens() throws IOException {
        Bank bank = open(fixture("checkpoint-v1.bin"));
        assertThat(bank.world.tick()).isEqualTo(15);
        assertThat(bank.hooks()).isEqualTo("create drop");
        assertThat(bank.room.seating().holds("cy", false)).isTrue();
        assertThat(bank.room.status().spectators()).isEqualTo(1);

        FakeLink ann = new FakeLink(bank.room, "ann", false, OptionalLong.of(1));
        ann.command(1, new Bank.Pay(5));

        assertThat(bank.tick(1).coins(ann)).isEqualTo(5);
        assertThat(ann.answers()).containsExactly("1 5");
        assertThat(bank.room.seating().isLocked()).isTrue();
        assertThat(bank.room.status().players()).isEqualTo(1);
    }

    @Test
    void aVersionOneCheckpointOfALockstepRoomOpens() throws IOException {
        Bank rink = new Bank(Rink.rules().build(), 2, Optional.of(fixture("checkpoint-v1-lockstep.bin")));
        assertThat(rink.room.status().paused()).isTrue();

        FakeLink ann = new FakeLink(rink.room, "ann", false, OptionalLong.of(1));
        rink.tick(1);

        assertThat(WorldImage.tickOf(
                        ann.received(LockstepMessage.Baseline.class).get(0).image()))
                .isEqualTo(11);
        assertThat(rink.world
                        .get(ann.welcome().player(), Rink.Skater.class)
                        .at()
                        .x())
                .isEqualTo(30);
    }

    @Test
    void damageOrACutAtAnyOffsetIsRefusedWithItsCause() throws IOException {
        byte[] whole = fixture("checkpoint-v1.bin");
        for (int offset = 0; offset < whole.length; offset++) {
            byte[] damaged = whole.clone();
            damaged[offset] ^= 0x10;
            byte[] cut = Arrays.copyOf(whole, offset);
            assertThatThrownBy(() -> open(damaged))
                    .isInstanceOf(WireException.class)
                    .hasMessageContaining(offset < 4 ? "not a checkpoint" : offset < 8 ? "is newer" : "checksum");
            assertThatThrownBy(() -> open(cut)).isInstanceOf(WireException.class);
        }
    }

    @Test
    void aMissingPartIsRefusedEvenUnderARightChecksum() throws IOException {
        List<byte[]> parts = StoredCheckpoints.open(fixture("checkpoint-v1.bin"));
        for (int count = 0; count < parts.size(); count++) {
            byte[] partial = StoredCheckpoints.seal(parts.subList(0, count));
            assertThatThrownBy(() -> open(partial))
                    .isInstanceOf(WireException.class)
                    .hasMessageContaining("has no part");
        }
    }

    @Test
    void oneThatWouldPassTheLimitIsNotWritten() {
        assertThatThrownBy(() -> StoredCheckpoints.seal(Collections.nCopies(64, new byte[1 << 20])))
                .hasMessageContaining("the limit is " + StoredCheckpoints.MAX_BYTES);
    }
}
