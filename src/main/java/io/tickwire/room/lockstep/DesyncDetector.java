package io.tickwire.room.lockstep;

import io.tickwire.Internal;
import io.tickwire.ecs.Entity;
import io.tickwire.game.RoomType;
import io.tickwire.netcode.FrameLog;
import io.tickwire.protocol.LockstepMessage;
import io.tickwire.room.context.Telemetry;
import io.tickwire.room.outbound.Outbox;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.LongFunction;

/** Checks the checksums of lockstep clients. For a wrong one it asks what the client has, reports it and repairs. */
@Internal
public final class DesyncDetector {
    private static final int KEPT_REPORTS = 32;

    private final RoomType type;
    private final Telemetry telemetry;
    private final Map<Outbox, DesyncDiagnosis> open = new LinkedHashMap<>();
    private final Deque<Desync> reports = new ArrayDeque<>();

    public DesyncDetector(RoomType type, Telemetry telemetry) {
        this.type = type;
        this.telemetry = telemetry;
    }

    /** The latest, oldest first. */
    public List<Desync> reports() {
        return List.copyOf(reports);
    }

    /** Frames that the log no longer has, or does not have yet, are passed over. */
    void check(
            Outbox client,
            LockstepMessage.Checksums reported,
            FrameLog log,
            LongFunction<List<Object>> images,
            long now) {
        if (open.containsKey(client)) {
            return;
        }
        long tick = reported.firstTick();
        for (Integer checksum : reported.checksums()) {
            FrameLog.Entry own = log.at(tick).orElse(null);
            if (own != null && tick > reported.baseline() && !own.checksum().equals(Optional.of(checksum))) {
                ImageComparison comparison =
                        new ImageComparison(images.apply(tick), type.rules().catalog());
                open.put(client, new DesyncDiagnosis(client, own, comparison, now));
                client.notify(new LockstepMessage.Inquiry(tick).encode());
                return;
            }
            tick++;
        }
    }

    void addEvidence(Outbox client, LockstepMessage.Evidence evidence) {
        DesyncDiagnosis diagnosis = open.get(client);
        if (diagnosis != null) {
            diagnosis.addEvidence(evidence);
        }
    }

    /** Repairs each client for which there is nothing more to wait, and names its player. */
    void conclude(long now, Consumer<Entity> desynced) {
        open.entrySet().removeIf(entry -> {
            Optional<Desync> report = entry.getValue().report(now);
            if (report.isPresent()) {
                keep(report.get());
                entry.getKey().resync();
                desynced.accept(entry.getKey().recipient().player());
            }
            return report.isPresent();
        });
    }

    private void keep(Desync report) {
        reports.add(report);
        if (reports.size() > KEPT_REPORTS) {
            reports.remove();
        }
        telemetry.desynced(type.name());
    }
}
