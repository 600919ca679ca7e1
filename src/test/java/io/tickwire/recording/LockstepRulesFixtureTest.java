package io.tickwire.recording;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * A lockstep match is only its operations, so Tickwire's own share of the rules is a stored format too. A change that
 * fails here breaks users' recordings, and the browser modules that they have built. Never write the fixture again.
 */
class LockstepRulesFixtureTest {
    private static final Path FIXTURE = Path.of("src/test/resources/recordings/lockstep-v1-sampler.twr");

    @Test
    void everyFrameOfAVersionOneMatchComesOutAsItDid() throws IOException {
        Recording recording = Recording.open(FIXTURE);

        assertThat(recording.lastTick()).isEqualTo(Sampler.FRAMES);
        assertThat(recording.verify(Sampler.game())).isEmpty();
        assertThat(recording.state(Sampler.FRAMES, Sampler.game()).singletons().toString())
                .contains("ice", " drop", " resume", " left", " empty", " close", " a", " b", " t");
    }

    @Test
    void theSameMatchRecordedTodayEndsInTheSameWorld(@TempDir Path folder) throws IOException {
        Recording today = Recording.open(Sampler.record(folder.resolve("today.twr")));

        assertThat(today.state(Sampler.FRAMES, Sampler.game()))
                .isEqualTo(Recording.open(FIXTURE).state(Sampler.FRAMES, Sampler.game()));
    }

    @Test
    void theBuiltInTypesLeaveAGamesFingerprintAsItWas() {
        assertThat(Sampler.game().rules().catalog().fingerprint()).isEqualTo(3169836690L);
    }
}
