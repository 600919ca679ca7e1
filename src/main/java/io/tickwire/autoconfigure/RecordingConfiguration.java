package io.tickwire.autoconfigure;

import io.tickwire.game.Refusal;
import io.tickwire.game.RoomType;
import io.tickwire.recording.Archive;
import io.tickwire.server.Recordings;
import io.tickwire.server.RoomRegistry;
import io.tickwire.storage.RecordingFolder;
import java.nio.file.Path;
import java.time.Clock;
import java.util.List;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Lazy;

/** The archive of recordings, and the threads that write to it and prune it. */
final class RecordingConfiguration {
    @Bean
    Archive tickwireArchive(Storage storage, TickwireProperties properties) {
        TickwireProperties.Recordings settings = properties.recordings();
        long maxBytes = settings.totalSize().toBytes();
        return storage.database()
                .flatMap(database -> database.recordings(maxBytes, settings.maxAge()))
                .orElseGet(() -> new RecordingFolder(
                        Path.of(settings.directory()), maxBytes, settings.maxAge(), Clock.systemUTC()));
    }

    @Bean
    @SuppressWarnings("FutureReturnValueIgnored") // A recording that fails logs why.
    Recordings tickwireRecordings(Archive archive, RoomRegistry registry, TickwireProperties properties) {
        TickwireProperties.Recordings settings = properties.recordings();
        List<RoomType> always;
        try {
            always = settings.types().stream().map(registry::type).toList();
        } catch (Refusal unknown) {
            throw new IllegalArgumentException("tickwire.recordings.types: " + unknown.getMessage());
        }
        Recordings recordings = new Recordings(archive, settings.maxSize().toBytes(), Clock.systemUTC());
        registry.onOpen(room -> {
            if (always.contains(room.setup().type())) {
                recordings.start(room);
            }
        });
        return recordings;
    }

    @Bean
    @Lazy(false)
    Repeater tickwireRecordingWriter(Recordings recordings) {
        return new Repeater("tickwire-record", Recordings.WRITE_INTERVAL, recordings::write);
    }

    @Bean
    @Lazy(false)
    Repeater tickwireRecordingPruner(Recordings recordings) {
        return new Repeater("tickwire-prune", Recordings.PRUNE_INTERVAL, recordings::prune);
    }
}
