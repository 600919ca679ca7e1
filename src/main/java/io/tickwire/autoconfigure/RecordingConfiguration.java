package io.tickwire.autoconfigure;

import io.tickwire.autoconfigure.properties.TickwireProperties;
import io.tickwire.autoconfigure.storage.ConfiguredStorage;
import io.tickwire.game.Refusal;
import io.tickwire.game.RoomType;
import io.tickwire.recording.Archive;
import io.tickwire.server.LiveRecordings;
import io.tickwire.server.directory.RoomDirectory;
import io.tickwire.storage.RecordingFolder;
import java.nio.file.Path;
import java.time.Clock;
import java.util.List;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Lazy;

/** The archive of recordings, and the threads that write to it and prune it. */
final class RecordingConfiguration {
    @Bean
    Archive tickwireArchive(ConfiguredStorage storage, TickwireProperties properties) {
        TickwireProperties.Recordings settings = properties.recordings();
        long maxBytes = settings.totalSize().toBytes();
        return storage.database()
                .flatMap(database -> database.recordings(maxBytes, settings.maxAge()))
                .orElseGet(() -> new RecordingFolder(
                        Path.of(settings.directory()), maxBytes, settings.maxAge(), Clock.systemUTC()));
    }

    @Bean
    @SuppressWarnings("FutureReturnValueIgnored") // A recording that fails logs why.
    LiveRecordings tickwireRecordings(Archive archive, RoomDirectory directory, TickwireProperties properties) {
        TickwireProperties.Recordings settings = properties.recordings();
        List<RoomType> always;
        try {
            always = settings.types().stream().map(directory.types()::named).toList();
        } catch (Refusal unknown) {
            throw new IllegalArgumentException("tickwire.recordings.types: " + unknown.getMessage());
        }
        LiveRecordings recordings =
                new LiveRecordings(archive, settings.maxSize().toBytes(), Clock.systemUTC());
        directory.onOpen(room -> {
            if (always.contains(room.setup().type())) {
                recordings.start(room);
            }
        });
        return recordings;
    }

    @Bean
    @Lazy(false)
    PeriodicTask tickwireRecordingWriter(LiveRecordings recordings) {
        return new PeriodicTask("tickwire-record", LiveRecordings.WRITE_INTERVAL, recordings::write);
    }

    @Bean
    @Lazy(false)
    PeriodicTask tickwireRecordingPruner(LiveRecordings recordings) {
        return new PeriodicTask("tickwire-prune", LiveRecordings.PRUNE_INTERVAL, recordings::prune);
    }
}
