package io.tickwire.recording;

import io.tickwire.Internal;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** Where a node keeps its recordings. Safe for any thread. */
@Internal
public interface Archive {
    record Entry(String id, Path file, long bytes, Instant modified) {}

    /** A file that does not exist until it is opened. */
    interface Target {
        OutputStream open() throws IOException;
    }

    Target target(String id);

    /** By id, highest first. */
    List<Entry> list() throws IOException;

    /** Takes any text; what is not an id finds nothing. */
    Optional<Entry> find(String id) throws IOException;

    void delete(Entry entry) throws IOException;

    /** Deletes what is too old, then the oldest until the rest fit. Returns false if the spared alone are too much. */
    boolean prune(Predicate<String> spared) throws IOException;
}
