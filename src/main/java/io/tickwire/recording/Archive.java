package io.tickwire.recording;

import io.tickwire.Internal;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * Where recordings are kept. Safe for any thread. One that is a database may also throw its unchecked failure, though
 * not from a {@link Target} or its stream.
 */
@Internal
public interface Archive {
    String SUFFIX = ".twr";

    /** @param live whether some node is writing it; an archive that only one node uses need not know */
    record Entry(String id, long bytes, Instant modified, boolean live) {}

    /** A file that does not exist until it is opened. */
    interface Target {
        OutputStream open() throws IOException;
    }

    Target target(String id);

    /** By id, highest first. */
    List<Entry> list() throws IOException;

    /** Takes any text; what is not an id finds nothing. */
    Optional<Entry> find(String id) throws IOException;

    /** This or the stream may throw a {@link java.nio.file.NoSuchFileException} once the recording is deleted. */
    InputStream read(Entry entry, long offset) throws IOException;

    /** Returns false, and keeps it, if it is live. */
    boolean delete(Entry entry) throws IOException;

    /**
     * Deletes what is too old, then the oldest until the rest fit. Returns false if the live and the spared alone are too
     * much. A node that writes must call this every few seconds, or its idle recordings pass for abandoned.
     */
    boolean prune(Predicate<String> spared) throws IOException;
}
