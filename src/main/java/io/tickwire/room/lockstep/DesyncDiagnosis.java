package io.tickwire.room.lockstep;

import io.tickwire.netcode.FrameLog;
import io.tickwire.protocol.LockstepMessage;
import io.tickwire.room.outbound.Outbox;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;

/** The wait for one client's evidence about one frame. Rows are compared as they come, and none is kept. */
final class DesyncDiagnosis {
    static final int MAX_EVIDENCE_BYTES = 1024 * 1024;
    static final int SECONDS = 3;

    private final Outbox client;
    private final FrameLog.Entry frame;
    private final ImageComparison comparison;
    private final long deadline;
    private final List<String> clientLines = new ArrayList<>();
    private long bytes;
    private boolean anyRows;
    private boolean over;
    private Optional<String> note = Optional.empty();

    DesyncDiagnosis(Outbox client, FrameLog.Entry frame, ImageComparison comparison, long now) {
        this.client = client;
        this.frame = frame;
        this.comparison = comparison;
        deadline = now + TimeUnit.SECONDS.toNanos(SECONDS);
    }

    void addEvidence(LockstepMessage.Evidence evidence) {
        if (over || evidence.tick() != frame.tick()) {
            return;
        }
        evidence.lines().stream()
                .limit(FrameLog.LINES_PER_FRAME - clientLines.size())
                .forEach(line -> clientLines.add(ImageComparison.clipped(line)));
        try {
            bytes += evidence.encode().length;
            if (bytes > MAX_EVIDENCE_BYTES) {
                end("The client's evidence is longer than " + MAX_EVIDENCE_BYTES + " bytes");
                return;
            }
            evidence.rows().forEach(comparison::add);
        } catch (RuntimeException unreadable) {
            end("The client's evidence is not an image of a world");
            return;
        }
        anyRows |= !evidence.rows().isEmpty();
        if (evidence.last()) {
            complete();
        }
    }

    /** Present once there is nothing more to wait for. */
    Optional<Desync> report(long now) {
        if (!over && client.isClosed()) {
            end("The connection ended before all the evidence came");
        } else if (!over && now >= deadline) {
            end("The client's evidence did not come within " + SECONDS + " seconds");
        }
        return over
                ? Optional.of(new Desync(
                        client.recipient().identity().id(),
                        client.recipient().identity().name(),
                        frame.tick(),
                        comparison.differences(),
                        frame.lines(),
                        List.copyOf(clientLines),
                        note))
                : Optional.empty();
    }

    private void complete() {
        if (!anyRows) {
            end("The client no longer has that frame");
            return;
        }
        comparison.finish();
        over = true;
        if (comparison.differences().isEmpty()) {
            end("The client's image equals the server's, although its checksum did not");
        } else if (comparison.isCutShort()) {
            end("Only the first " + ImageComparison.MAX_DIFFERENCES + " differences are listed");
        }
    }

    private void end(String why) {
        over = true;
        note = Optional.of(why);
    }
}
