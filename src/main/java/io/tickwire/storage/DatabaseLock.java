package io.tickwire.storage;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.LockSupport;

/** Keeps a file to one server, by a lock that the operating system frees when the process ends. */
final class DatabaseLock implements AutoCloseable {
    private static final Duration WAIT = Duration.ofSeconds(3);
    private static final Duration RETRY = Duration.ofMillis(50);

    private final List<FileChannel> channels = new ArrayList<>();

    private DatabaseLock() {}

    /** Waits a little for a predecessor in another process. */
    static DatabaseLock on(Path file) throws IOException {
        DatabaseLock claim = new DatabaseLock();
        try {
            // Closing any channel drops all of a process's locks on that file. So a second server in this JVM is turned
            // away at a gate, which other processes share, before it can open the file whose lock matters.
            claim.open(file, ".gate").tryLock(0, Long.MAX_VALUE, true);
            FileChannel lock = claim.open(file, ".lock");
            long start = System.nanoTime();
            while (lock.tryLock() == null) {
                if (System.nanoTime() - start > WAIT.toNanos()) {
                    throw new Database.InUse(file);
                }
                LockSupport.parkNanos(RETRY.toNanos());
            }
            return claim;
        } catch (OverlappingFileLockException e) {
            claim.close();
            throw new Database.InUse(file);
        } catch (IOException | RuntimeException e) {
            claim.close();
            throw e;
        }
    }

    @Override
    public void close() {
        try {
            for (int i = channels.size() - 1; i >= 0; i--) {
                channels.get(i).close();
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private FileChannel open(Path file, String suffix) throws IOException {
        FileChannel channel = FileChannel.open(file.resolveSibling(file.getFileName() + suffix), CREATE, READ, WRITE);
        channels.add(channel);
        return channel;
    }
}
