package io.tickwire.client;

import io.tickwire.Internal;
import io.tickwire.ecs.Entity;
import io.tickwire.ecs.EntityView;
import io.tickwire.game.Catalog;
import io.tickwire.game.Op;
import io.tickwire.game.World;
import io.tickwire.protocol.ServerMessage;
import java.time.Duration;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/**
 * A client's place in a lockstep room. Each {@link #poll} runs the game itself: up to 30 confirmed frames, and then
 * predicted ones up to the present. A frame that was predicted wrongly is simulated again.
 */
public final class LockstepRoom extends JoinedRoom {
    private final Catalog catalog;
    private final Lockstep lockstep;

    @Internal
    public LockstepRoom(ClientSettings settings, LockstepSettings game, Match match, boolean heldSeatOnly) {
        super(settings, match, heldSeatOnly);
        catalog = game.game().rules().catalog();
        lockstep = new Lockstep(game, dialer, outgoing, callbacks, stats, clock);
    }

    /** The world to draw, at {@link #tick}. A new player's own entity enters it a frame or two after the join. */
    @Override
    public EntityView world() {
        return lockstep.rollback().world().snapshot();
    }

    /** The world at {@link #confirmedTick}, which no rollback changes. */
    public EntityView confirmedWorld() {
        return lockstep.rollback().confirmedWorld();
    }

    /** The last frame that has been simulated, whether predicted or confirmed. */
    public long tick() {
        return lockstep.rollback().world().tick();
    }

    /** The last of the server's frames that has been simulated. */
    public long confirmedTick() {
        return lockstep.rollback().confirmedTick();
    }

    /** Whether prediction is held at the end of its window. Input is still sent, and shows later. */
    public boolean isStalled() {
        return lockstep.rollback().isStalled();
    }

    /** How often a confirmed frame was not the predicted one. */
    public long rollbacks() {
        return lockstep.rollback().rollbacks();
    }

    /** How many frames have been simulated again. */
    public long resimulated() {
        return lockstep.rollback().resimulated();
    }

    /** How often the server has found a wrong checksum, and repaired the world. */
    public long desyncs() {
        return lockstep.desyncs;
    }

    /** For how many frames the server has repeated this player's last input, because the next came too late. */
    public long missedInputs() {
        return lockstep.missedInputs;
    }

    /** How many frames early the server wants input: one, and more for a while after a miss. */
    public long inputBuffer() {
        return lockstep.wanted;
    }

    /** Zero until measured. */
    public Duration roundTrip() {
        return Duration.ofNanos((long) (lockstep.server().roundTrip() * 1e9));
    }

    /** How much the server's messages deviate from their expected times, on average. */
    public Duration jitter() {
        return Duration.ofNanos((long) (lockstep.server().jitter() * 1e9));
    }

    /** The last 600 frames, oldest first. A frame that is simulated again replaces its entry. */
    public List<LoggedFrame> log() {
        return lockstep.rollback().log().entries().stream()
                .map(entry -> new LoggedFrame(
                        entry.tick(),
                        entry.ops().stream().map(Op::toString).toList(),
                        entry.checksum(),
                        List.copyOf(entry.lines())))
                .toList();
    }

    /**
     * Hears of each event of this type as soon as it is predicted, for sounds and sparks. A rollback does not repeat an
     * equal event, and cannot take back one that turns out not to have happened.
     */
    public <T extends Record> void onEvent(Class<T> type, BiConsumer<Entity, T> listener) {
        callbacks.events.add(listening(type, listener));
    }

    /** Hears of each event of this type in a confirmed frame, except in frames that a repair or a resume skips. */
    public <T extends Record> void onConfirmedEvent(Class<T> type, BiConsumer<Entity, T> listener) {
        callbacks.confirmedEvents.add(listening(type, listener));
    }

    /** Changes the confirmed world on this client alone, to try out what a desync does. */
    public void forceDesync(Consumer<World> change) {
        lockstep.rollback().tamper(change);
    }

    @Override
    ServerMessage.Welcome welcome() {
        return lockstep.welcome();
    }

    @Override
    boolean receive(long now) {
        return lockstep.step(now);
    }

    @Override
    boolean isInStep() {
        return lockstep.isInStep();
    }

    @Override
    void send(StompSession connection) {
        lockstep.send(connection);
    }

    @Override
    void simulate() {
        if (state() != State.CLOSED) {
            lockstep.simulate();
        }
    }

    private <T extends Record> Callbacks.EventListener listening(Class<T> type, BiConsumer<Entity, T> listener) {
        // Throws for a type that the game does not emit, whose listener would otherwise never be called.
        catalog.event(type);
        return new Callbacks.EventListener(type, (entity, event) -> listener.accept(entity, type.cast(event)));
    }
}
