package io.tickwire.recording;

import io.tickwire.ecs.Snapshot;
import io.tickwire.schema.Packer;
import io.tickwire.simulation.Op;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;

/** Lays out a file: the header, a keyframe every few seconds, the ticks between in chunks of a second, and the end. */
final class ChunkWriter implements Closeable {
    static final int KEYFRAME_SECONDS = 5;

    private static final int BATCH_BYTES = 1024 * 1024;
    private static final int MAX_REASON_CHARS = 256;

    /** Kept free under the size limit, so that a recording can always say why it ended. */
    private static final int END_BYTES = 1024;

    /** The next chunk does not fit. All before it is whole, and the end can still be written. */
    static final class Full extends IOException {
        private static final long serialVersionUID = 1;

        Full(String message) {
            super(message);
        }
    }

    private final RecordingHeader header;
    private final TickEncoder encoder;
    private final OutputStream out;
    private final long maxBytes;
    private final Packer batch = new Packer();
    private long bytes;
    private int steps;
    private int calls;
    private long tick = -1;
    private long writtenTick = -1;
    private long keyframeTick = -1;

    ChunkWriter(RecordingHeader header, TickEncoder encoder, OutputStream out, long maxBytes) {
        this.header = header;
        this.encoder = encoder;
        this.out = out;
        this.maxBytes = maxBytes;
    }

    void add(long now, Snapshot world, List<Op> ops) throws IOException {
        byte[] step = encoder.advance(now, world, ops);
        tick = now;
        if (keyframeTick < 0) {
            out.write(ByteBuffer.allocate(Chunk.PREAMBLE_BYTES)
                    .putInt(Chunk.MAGIC)
                    .putInt(Chunk.VERSION)
                    .array());
            bytes = Chunk.PREAMBLE_BYTES;
            write(header.toChunk());
        } else if (step != null) {
            batch.raw(step);
            steps++;
        }
        if (keyframeTick < 0 || tick - keyframeTick >= (long) KEYFRAME_SECONDS * header.tickRate()) {
            flush();
            write(new Chunk(Chunk.KEYFRAME, tick, encoder.keyframe()));
            keyframeTick = tick;
            writtenTick = tick;
        } else if (++calls >= header.tickRate() || batch.size() >= BATCH_BYTES) {
            flush();
        }
    }

    /** A chunk with nothing in it still tells that time has passed. */
    void flush() throws IOException {
        calls = 0;
        if (keyframeTick >= 0 && (steps > 0 || tick > writtenTick)) {
            write(new Chunk(
                    Chunk.TICKS,
                    tick,
                    new Packer().array(steps).raw(batch, 0, batch.size()).toBytes()));
            steps = 0;
            batch.clear();
            writtenTick = tick;
        }
    }

    void end(Ending ending) throws IOException {
        String reason = ending.reason().substring(0, Math.min(ending.reason().length(), MAX_REASON_CHARS));
        byte[] body = new Packer()
                .tree(Map.of("complete", ending.complete(), "reason", reason))
                .toBytes();
        out.write(new Chunk(Chunk.END, writtenTick, body).encode());
    }

    @Override
    public void close() throws IOException {
        out.close();
    }

    private void write(Chunk chunk) throws IOException {
        if (chunk.body().length > Chunk.MAX_BODY_BYTES) {
            throw new Full("The world is larger than the " + Chunk.MAX_BODY_BYTES + " bytes that a chunk may have");
        } else if (bytes + chunk.size() + END_BYTES > maxBytes) {
            throw new Full("The recording reached its limit of " + maxBytes + " bytes");
        }
        out.write(chunk.encode());
        out.flush();
        bytes += chunk.size();
    }
}
