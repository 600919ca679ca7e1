package io.tickwire.room;

import io.tickwire.game.World;
import io.tickwire.netcode.FrameLog;
import io.tickwire.protocol.LockstepMessage;
import io.tickwire.room.context.RoomSetup;
import io.tickwire.room.context.Telemetry;
import io.tickwire.room.lockstep.Desync;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Checks the checksums of lockstep clients. For a wrong one it asks what the client has, reports it and repairs. */
final class Desyncs {
    static final int KEPT_REPORTS = 32;

    private final RoomSetup setup;
    private final Journal journal;
    private final Telemetry telemetry;
    private final Faults faults;
    private final Map<Outbox, DesyncDiagnosis> open = new LinkedHashMap<>();
    private final Deque<Desync> reports = new ArrayDeque<>();

    Desyncs(RoomSetup setup, Journal journal, Telemetry telemetry, Faults faults) {
        this.setup = setup;
        this.journal = journal;
        this.telemetry = telemetry;
        this.faults = faults;
    }

    /** Oldest first. */
    List<Desync> reports() {
        return List.copyOf(reports);
    }

    /** Frames that the log no longer has, or does not have yet, are passed over. */
    void check(Member member, Outbox outbox, LockstepMessage.Checksums reported, long now) {
        if (!(outbox.feed instanceof FrameFeed feed)
                || !feed.descendsFrom(reported.baseline())
                || open.containsKey(outbox)) {
            return;
        }
        long tick = reported.firstTick();
        for (Integer checksum : reported.checksums()) {
            FrameLog.Entry own = feed.frames.log.at(tick).orElse(null);
            if (own != null && tick > reported.baseline() && !own.checksum().equals(Optional.of(checksum))) {
                open.put(
                        outbox,
                        new DesyncDiagnosis(
                                member, feed, own, setup.type().rules().catalog(), now));
                outbox.notify(new LockstepMessage.Inquiry(tick).encode());
                return;
            }
            tick++;
        }
    }

    void hear(Outbox outbox, LockstepMessage.Evidence evidence) {
        DesyncDiagnosis investigation = open.get(outbox);
        if (investigation != null) {
            investigation.hear(evidence);
        }
    }

    void conclude(long now) {
        if (open.isEmpty()) {
            return;
        }
        open.entrySet().removeIf(entry -> {
            Optional<Desync> report = entry.getValue().report(now);
            report.ifPresent(desync -> repair(entry.getValue().member, entry.getKey(), desync));
            return report.isPresent();
        });
    }

    private void repair(Member member, Outbox outbox, Desync report) {
        reports.add(report);
        if (reports.size() > KEPT_REPORTS) {
            reports.remove();
        }
        telemetry.desynced(setup.type().name());
        outbox.resync();
        int count = ++member.desyncs;
        World world = journal.world();
        try {
            if (!member.isSpectator() && world.exists(member.entity)) {
                journal.offTheRecord(() -> setup.type().rules().onDesync().desynced(world, member.entity, count));
            }
        } catch (RuntimeException | StackOverflowError failure) {
            faults.reason("desync", failure);
        }
    }
}
