package io.tickwire.recording;

import io.tickwire.Internal;
import io.tickwire.ecs.Snapshot;
import io.tickwire.game.Reason;
import io.tickwire.game.Rules;
import io.tickwire.simulation.Op;
import java.io.IOException;
import java.lang.System.Logger.Level;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** A sink whose room only queues snapshots. They are encoded and written by whichever other thread calls {@link #write}. */
@Internal
public final class Recorder implements TickSink {
    static final int MAX_WAITING_TICKS = 512;

    private static final System.Logger LOG = System.getLogger(Recorder.class.getName());

    private record Waiting(long tick, Snapshot world, List<Op> ops) {}

    private final String id;
    private final RecordingHeader header;
    private final Rules rules;
    private final Archive.Target target;
    private final long maxBytes;
    private final Queue<Waiting> queue = new ArrayBlockingQueue<>(MAX_WAITING_TICKS);
    private final AtomicReference<@Nullable Ending> ending = new AtomicReference<>();
    private @Nullable ChunkWriter writer;
    private volatile boolean finished;

    public Recorder(String id, RecordingHeader header, Rules rules, Archive.Target target, long maxBytes) {
        this.id = id;
        this.header = header;
        this.rules = rules;
        this.target = target;
        this.maxBytes = maxBytes;
    }

    @Override
    public String id() {
        return id;
    }

    @Override
    public void tick(long tick, Snapshot world, List<Op> ops) {
        if (isOpen() && !queue.offer(new Waiting(tick, world, List.copyOf(ops)))) {
            abandon("Writing fell more than " + MAX_WAITING_TICKS + " ticks behind the room");
        }
    }

    @Override
    public void end(Reason reason) {
        ending.compareAndSet(null, new Ending(true, reason.message().isBlank() ? reason.code() : reason.message()));
    }

    /** Ends it before its time. What is queued is still written. */
    public void abandon(String reason) {
        ending.compareAndSet(null, new Ending(false, reason));
    }

    /** Whether it still takes ticks. */
    public boolean isOpen() {
        return ending.get() == null;
    }

    /** Whether the file is closed. */
    public boolean isFinished() {
        return finished;
    }

    /** Why it ended before its time, if it did. */
    public Optional<String> failure() {
        return Optional.ofNullable(ending.get()).filter(end -> !end.complete()).map(Ending::reason);
    }

    /** Writes what is queued, and with {@code flush} also the second that is not yet full. Never throws. */
    public synchronized void write(boolean flush) {
        if (finished) {
            return;
        }
        // Read first, so that every tick before the end is in the queue by now.
        boolean last = !isOpen();
        boolean writable = true;
        try {
            drain(flush || last);
        } catch (ChunkWriter.Full full) {
            last = fail(String.valueOf(full.getMessage()));
        } catch (IOException e) {
            last = fail("The recording could not be written: " + e);
            writable = false;
        } catch (RuntimeException e) {
            LOG.log(Level.ERROR, "Recording " + id + " could not encode a tick", e);
            last = fail("A tick could not be encoded: " + e);
        }
        if (last) {
            finish(writable);
        }
    }

    private void drain(boolean flush) throws IOException {
        int waiting = queue.size();
        for (int taken = 0; taken < waiting; taken++) {
            if (writer == null) {
                TickEncoder encoder = TickEncoder.of(header, rules);
                writer = new ChunkWriter(header, encoder, target.open(), maxBytes);
            }
            Waiting next = queue.remove();
            writer.add(next.tick, next.world, next.ops);
        }
        // A paused room may not fill its second for a long time.
        if (writer != null && (flush || waiting == 0)) {
            writer.flush();
        }
    }

    private boolean fail(String reason) {
        ending.set(new Ending(false, reason));
        return true;
    }

    private void finish(boolean writable) {
        try (ChunkWriter closing = writer) {
            if (closing != null && writable) {
                closing.end(Objects.requireNonNull(ending.get()));
            }
        } catch (IOException e) {
            fail("The recording could not be written: " + e);
        }
        writer = null;
        queue.clear();
        finished = true;
        failure().ifPresent(reason -> LOG.log(Level.WARNING, "Recording " + id + " ended early. " + reason));
    }
}
