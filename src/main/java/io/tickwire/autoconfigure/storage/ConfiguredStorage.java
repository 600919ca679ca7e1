package io.tickwire.autoconfigure.storage;

import io.tickwire.Internal;
import io.tickwire.autoconfigure.properties.TickwireProperties;
import io.tickwire.cluster.NodeBus;
import io.tickwire.cluster.RoomStore;
import io.tickwire.cluster.StorageFailure;
import io.tickwire.cluster.memory.MemoryBus;
import io.tickwire.cluster.memory.MemoryStore;
import io.tickwire.storage.Database;
import java.util.Objects;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.springframework.core.env.Environment;

/** The store that {@code tickwire.storage} names. It is no DataSource, since such a bean would displace the host's. */
@Internal
public final class ConfiguredStorage implements AutoCloseable {
    /** Stops the start, since a server that went on without its storage would lose what its players do. */
    static final class CannotOpen extends IllegalStateException {
        private static final long serialVersionUID = 1;
        private static final String KEEP_NOTHING = "  - Keep nothing, as in a test: tickwire.storage.url=memory";

        final String problem;
        final String waysOut;

        CannotOpen(RuntimeException cause, String waysOut) {
            super(cause);
            problem = "Tickwire cannot open its storage. " + cause.getMessage();
            this.waysOut = waysOut + KEEP_NOTHING;
        }

        @Override
        public String getMessage() {
            return problem + "\n" + waysOut;
        }
    }

    private static final String MEMORY = "memory";
    private static final String DEFAULT_URL = "jdbc:sqlite:tickwire.db";
    private static final String IN_BOOT_TEST =
            "org.springframework.boot.test.context.SpringBootTestContextBootstrapper";

    private final Optional<Database> database;
    private final RoomStore rooms;
    private final NodeBus bus;

    public ConfiguredStorage(TickwireProperties.Storage settings, Environment environment) {
        String url = Objects.requireNonNullElse(settings.url(), "").strip();
        // A test must neither find the rooms of the last run nor leave its own behind.
        if (url.equalsIgnoreCase(MEMORY) || (url.isEmpty() && environment.containsProperty(IN_BOOT_TEST))) {
            database = Optional.empty();
        } else {
            database = Optional.of(open(url.isEmpty() ? DEFAULT_URL : url, settings));
        }
        rooms = database.map(Database::rooms).orElseGet(() -> new MemoryStore(System::nanoTime, false));
        bus = database.map(Database::post).orElseGet(MemoryBus::new);
    }

    /** Empty if nothing outlasts the process. */
    public Optional<Database> database() {
        return database;
    }

    public RoomStore rooms() {
        return rooms;
    }

    public NodeBus bus() {
        return bus;
    }

    /** So that a generated secret is the same after a restart and on every node. */
    public UnaryOperator<String> secret(String name) {
        return proposal -> rooms.secret(name, proposal);
    }

    @Override
    public void close() {
        database.ifPresent(Database::close);
    }

    private static Database open(String url, TickwireProperties.Storage settings) {
        try {
            return Database.open(url, settings.username(), settings.password());
        } catch (Database.InUse taken) {
            throw new CannotOpen(taken, """
                    Stop the other server, or do one of these:
                      - Give this one a file of its own: tickwire.storage.url=other.db
                      - Let both share their rooms: tickwire.storage.url=jdbc:postgresql://HOST/DATABASE
                    """);
        } catch (StorageFailure failure) {
            throw new CannotOpen(failure, Database.isPostgres(url) ? """
                    Do one of these:
                      - Start PostgreSQL, or let this machine reach it
                      - Correct tickwire.storage.url, tickwire.storage.username or tickwire.storage.password
                    """ : """
                    Do one of these:
                      - Let this user write the file and its folder, on a disk with free space
                      - If the file is damaged, put a backup in its place: java -jar tickwire-exec.jar restore BACKUP
                      - Name another file: tickwire.storage.url=/var/lib/game/tickwire.db
                    """);
        } catch (IllegalArgumentException malformed) {
            throw new CannotOpen(malformed, """
                    Do one of these:
                      - Correct tickwire.storage.url, or the variable TICKWIRE_STORAGE_URL
                      - Leave it unset, for tickwire.db in the working directory
                    """);
        }
    }
}
