package io.tickwire.client.lockstep;

import io.tickwire.client.connection.Reconnector;
import io.tickwire.protocol.Limits;
import io.tickwire.protocol.LockstepMessage;
import io.tickwire.schema.Packer;
import java.util.ArrayList;
import java.util.List;

/** What a lockstep client tells the server about its simulation: checksums, and evidence when one was wrong. */
final class ChecksumReporter {
    private static final double REPORT_SECONDS = 0.1;
    private static final int EVIDENCE_MESSAGE_BYTES = 48 * 1024;

    /** Half of a second's allowance, so that answering cannot get the client disconnected. */
    private static final int EVIDENCE_BYTES = Limits.CLIENT_BYTES_PER_SECOND / 2;

    private final List<Integer> unsent = new ArrayList<>();
    private long baseline;
    private long firstTick;
    private double reportAt;

    void restart(long baselineTick) {
        baseline = baselineTick;
        unsent.clear();
    }

    void add(long tick, List<Integer> checksums) {
        if (unsent.isEmpty()) {
            firstTick = tick;
        }
        unsent.addAll(checksums);
    }

    void report(Reconnector connection, double now) {
        if (now >= reportAt && !unsent.isEmpty()) {
            reportAt = now + REPORT_SECONDS;
            List<Integer> batch = unsent.subList(0, Math.min(unsent.size(), LockstepMessage.Checksums.MOST));
            connection.send(new LockstepMessage.Checksums(baseline, firstTick, batch).encode());
            firstTick += batch.size();
            batch.clear();
        }
    }

    /** An image that is too large is not sent at all, since a part of it would read as missing entities. */
    static List<LockstepMessage.Evidence> evidence(long tick, List<Object> image, List<String> lines) {
        List<LockstepMessage.Evidence> messages = new ArrayList<>();
        List<Object> rows = new ArrayList<>();
        int total = 0;
        int filled = 0;
        for (Object row : image) {
            int size = new Packer().tree(row).size();
            total += size;
            if (size > EVIDENCE_MESSAGE_BYTES || total > EVIDENCE_BYTES) {
                return List.of(new LockstepMessage.Evidence(tick, true, List.of(), lines));
            } else if (filled + size > EVIDENCE_MESSAGE_BYTES) {
                messages.add(new LockstepMessage.Evidence(tick, false, rows, List.of()));
                rows = new ArrayList<>();
                filled = 0;
            }
            rows.add(row);
            filled += size;
        }
        if (filled + new Packer().tree(lines).size() > EVIDENCE_MESSAGE_BYTES) {
            messages.add(new LockstepMessage.Evidence(tick, false, rows, List.of()));
            rows = List.of();
        }
        messages.add(new LockstepMessage.Evidence(tick, true, rows, lines));
        return messages;
    }
}
