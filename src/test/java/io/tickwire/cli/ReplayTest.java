package io.tickwire.cli;

import static org.assertj.core.api.Assertions.*;
import static org.assertj.core.api.Assertions.assertThat;

import io.tickwire.demo.duel.Duel;
import io.tickwire.recording.Matches;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.json.JsonMapper;

class ReplayTest {
    private static final String REPLICATED = "src/test/resources/recordings/replicated-v1.twr";
    private static final String LOCKSTEP = "src/test/resources/recordings/lockstep-v1.twr";

    private final StringWriter out = new StringWriter();
    private final StringWriter err = new StringWriter();

    @TempDir
    Path folder;

    @Test
    void itPrintsASummary() {
        assertThat(replay(REPLICATED)).isZero();
        assertThat(out.toString()).contains("meadow (replicated)", "1 to 56", "complete: The match is over");
    }

    @Test
    void itPrintsAStateAsJsonAndWarnsOfACut() throws IOException {
        byte[] whole = Files.readAllBytes(Path.of(REPLICATED));
        Path cut = Files.write(folder.resolve("cut.twr"), Arrays.copyOf(whole, whole.length - 1));

        assertThat(replay(cut.toString(), "--tick", "45")).isZero();
        assertThat(JsonMapper.shared()
                        .readTree(out.toString())
                        .at("/singletons/Spot/x")
                        .asInt())
                .isEqualTo(45);
        assertThat(err.toString()).contains("cut short");
    }

    @Test
    void itVerifiesADuelAndNamesTheFrameOfOneWithOtherRules() {
        Path same = folder.resolve("same.twr");
        Path other = folder.resolve("other.twr");
        Matches.record(Duel.duel().build(), 400, same);
        Matches.record(
                Duel.duel()
                        .systems(world -> {
                            if (world.tick() == 40) {
                                world.spawn();
                            }
                        })
                        .build(),
                60,
                other);

        assertThat(replay(same.toString(), "--verify")).as(err.toString()).isZero();
        assertThat(replay(other.toString(), "--verify")).isOne();
        assertThat(out.toString()).contains("Every checksum matches, from tick 1 to 401", "Frame 40 ");
    }

    @Test
    void whatCannotBeDoneSaysWhy() {
        assertThat(replay(LOCKSTEP, "--verify")).isOne();
        assertThat(replay(REPLICATED, "--verify")).isOne();
        assertThat(replay(REPLICATED, "--tick", "99")).isOne();
        assertThat(replay("none.twr")).isOne();
        assertThat(err.toString())
                .contains("does not have the game race", "Only a lockstep", "1 to 56, not 99", "no file none.twr");
        assertThat(out.toString()).isEmpty();
    }

    private int replay(String... args) {
        return Main.commandLine()
                .setOut(new PrintWriter(out, true))
                .setErr(new PrintWriter(err, true))
                .execute(Stream.concat(Stream.of("replay"), Stream.of(args)).toArray(String[]::new));
    }
}
