package io.tickwire.autoconfigure;

import io.tickwire.cluster.MemoryPost;
import io.tickwire.cluster.MemoryStore;
import io.tickwire.cluster.Post;
import io.tickwire.cluster.RoomStore;
import io.tickwire.storage.Database;
import java.lang.System.Logger.Level;
import java.util.Objects;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.springframework.core.env.Environment;

/** The store that {@code tickwire.storage} names. It is no DataSource, since such a bean would displace the host's. */
final class Storage implements AutoCloseable {
    private static final System.Logger LOG = System.getLogger(Storage.class.getName());
    private static final String MEMORY = "memory";
    private static final String DEFAULT_URL = "jdbc:sqlite:tickwire.db";
    private static final String IN_BOOT_TEST =
            "org.springframework.boot.test.context.SpringBootTestContextBootstrapper";

    private final Optional<Database> database;
    private final RoomStore rooms;
    private final Post post;

    Storage(TickwireProperties.Storage settings, Environment environment) {
        String url = Objects.requireNonNullElse(settings.url(), "").strip();
        // A test must neither find the rooms of the last run nor leave its own behind.
        if (url.equalsIgnoreCase(MEMORY) || (url.isEmpty() && environment.containsProperty(IN_BOOT_TEST))) {
            database = Optional.empty();
        } else {
            database = url.isEmpty()
                    ? openDefault()
                    : Optional.of(Database.open(url, settings.username(), settings.password()));
        }
        rooms = database.map(Database::rooms).orElseGet(() -> new MemoryStore(System::nanoTime, false));
        post = database.map(Database::post).orElseGet(MemoryPost::new);
    }

    /** Empty if nothing outlasts the process. */
    Optional<Database> database() {
        return database;
    }

    RoomStore rooms() {
        return rooms;
    }

    Post post() {
        return post;
    }

    /** So that a generated secret is the same after a restart and on every node. */
    UnaryOperator<String> secret(String name) {
        return proposal -> rooms.secret(name, proposal);
    }

    @Override
    public void close() {
        database.ifPresent(Database::close);
    }

    /** An application that could be started twice in one folder still can. */
    private static Optional<Database> openDefault() {
        try {
            return Optional.of(Database.open(DEFAULT_URL, null, null));
        } catch (Database.InUse taken) {
            LOG.log(
                    Level.WARNING,
                    "Another server is using tickwire.db, so this one's rooms will end with it."
                            + " Set tickwire.storage.url to give it a file of its own");
            return Optional.empty();
        }
    }
}
