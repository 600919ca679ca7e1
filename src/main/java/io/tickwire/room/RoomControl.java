package io.tickwire.room;

import io.tickwire.Internal;
import io.tickwire.game.Reason;
import io.tickwire.game.Refusal;
import io.tickwire.netcode.FrameLog;
import io.tickwire.recording.TickSink;
import io.tickwire.replication.Replicator;
import io.tickwire.room.context.RoomSetup;
import io.tickwire.room.lockstep.Desync;
import io.tickwire.room.members.Seating;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * What an admin can do to a room, from any thread. Each call acts at the start of the room's next tick, paused or not,
 * and completes at its end, or fails with a {@link Refusal}.
 */
@Internal
public final class RoomControl {
    private static final int MAX_WAITING = 1024;

    private record Order<T>(Runnable action, Supplier<T> report, CompletableFuture<T> outcome) {
        void complete() {
            try {
                if (!outcome.isDone()) {
                    outcome.complete(report.get());
                }
            } catch (RuntimeException e) {
                outcome.completeExceptionally(e);
            }
        }
    }

    private final Room room;
    private final BoundedQueue<Order<?>> inbox = new BoundedQueue<>(MAX_WAITING);
    private final Deque<Order<?>> waiting = new ArrayDeque<>();
    private final List<Order<?>> started = new ArrayList<>();
    private final CompletableFuture<Suspension> suspension = new CompletableFuture<>();
    private volatile boolean suspending;
    private boolean paused;
    private boolean stepping;

    RoomControl(Room room) {
        this.room = room;
    }

    /** Stops room time. Clients stay connected and can join; their commands are refused. */
    public CompletableFuture<RoomStatus> pause() {
        return order(() -> paused = true, room::status);
    }

    public CompletableFuture<RoomStatus> resume() {
        return order(() -> paused = false, room::status);
    }

    /** Runs one tick, and leaves the room paused. Later calls wait for that tick, so two steps are two ticks. */
    public CompletableFuture<RoomStatus> step() {
        return order(
                () -> {
                    paused = true;
                    stepping = true;
                },
                room::status);
    }

    public CompletableFuture<RoomStatus> kick(String playerId, String message) {
        return order(
                () -> {
                    room.roster.require(playerId);
                    room.requests.later(new Request.Unseat(playerId, new Reason(Reason.KICKED, message)));
                },
                room::status);
    }

    /** Closes the room in its next tick, whatever its closing time. */
    public CompletableFuture<RoomStatus> close(Reason reason) {
        return order(() -> room.requests.later(new Request.Close(reason, true)), room::status);
    }

    public CompletableFuture<RoomDetails> details() {
        return order(
                () -> {},
                () -> new RoomDetails(
                        room.status(),
                        room.roster.members().stream().map(RoomControl::seat).toList(),
                        room.replicator().map(Replicator::bytesByType).orElse(Map.of())));
    }

    /** The whole world, or with a player's id what that player's client may have of it, which in lockstep is all. */
    public CompletableFuture<WorldDump> dump(Optional<String> playerId) {
        return order(
                () -> {},
                () -> new WorldDump(
                        room.status(),
                        room.world().snapshot(),
                        playerId.map(room.roster::require)
                                .flatMap(member -> room.replicator().map(views -> views.view(member.entity)))
                                .orElse(null),
                        room.setup().type().rules().catalog()));
    }

    /** Records from the end of the last tick on. If the room is being recorded already, no tape is made. */
    public CompletableFuture<RoomStatus> record(Function<RoomSetup, TickSink> tapes) {
        return order(
                () -> {
                    if (!room.taping.isOn()) {
                        room.taping.start(
                                tapes.apply(room.setup()), room.world().tick(), room.broadcast.world());
                    }
                },
                room::status);
    }

    public CompletableFuture<RoomStatus> stopRecording() {
        return order(() -> room.taping.end(new Reason(Reason.CLOSED, "The recording was stopped")), room::status);
    }

    /** What encodes the room's state at the end of its next tick, on any thread. */
    public CompletableFuture<Supplier<byte[]>> checkpoint() {
        return order(() -> {}, room.checkpoints::capture);
    }

    /** The latest reports, oldest first; none in a replicated room. */
    public CompletableFuture<List<Desync>> desyncs() {
        return order(() -> {}, room.desyncs::reports);
    }

    /** The latest frames, oldest first; none in a replicated room. */
    public CompletableFuture<List<FrameLog.Entry>> frames() {
        return order(() -> {}, () -> room.broadcast instanceof Frames frames ? frames.log.entries() : List.of());
    }

    /**
     * Stops the room for good between two ticks, with no hook run and no client told. It first waits up to a second for
     * a commit that is under way. Every call gets the same future.
     */
    public CompletableFuture<Suspension> suspend() {
        suspending = true;
        return suspension;
    }

    boolean isSuspending() {
        return suspending;
    }

    void suspended(Suspension result) {
        refuseOrders(Seating::moving);
        suspension.complete(result);
    }

    void load(boolean wasPaused) {
        paused = wasPaused;
    }

    boolean isPaused() {
        return paused;
    }

    /** Acts on the waiting orders, and returns whether room time runs in this tick. */
    boolean start() {
        stepping = false;
        if (waiting.isEmpty()) {
            waiting.addAll(inbox.drain());
        }
        while (!waiting.isEmpty() && !stepping) {
            Order<?> order = waiting.remove();
            started.add(order);
            try {
                order.action.run();
            } catch (RuntimeException failure) {
                order.outcome.completeExceptionally(failure);
            }
        }
        return !paused || stepping;
    }

    void finish() {
        started.forEach(Order::complete);
        started.clear();
    }

    void refuseTheRest(Supplier<Refusal> refusal) {
        refuseOrders(refusal);
        suspension.completeExceptionally(refusal.get());
    }

    private void refuseOrders(Supplier<Refusal> refusal) {
        Stream.of(started, waiting, inbox.close())
                .flatMap(Collection::stream)
                .forEach(order -> order.outcome.completeExceptionally(refusal.get()));
    }

    private <T> CompletableFuture<T> order(Runnable action, Supplier<T> report) {
        Order<T> order = new Order<>(action, report, new CompletableFuture<>());
        if (!inbox.offer(order, 1)) {
            order.outcome.completeExceptionally(room.unavailable());
        }
        return order.outcome;
    }

    private static RoomDetails.Seat seat(Member member) {
        return new RoomDetails.Seat(
                member.identity.id(),
                member.identity.name(),
                member.entity.id(),
                member.isSpectator(),
                member.outbox != null);
    }
}
