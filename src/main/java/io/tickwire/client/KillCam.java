package io.tickwire.client;

import io.tickwire.client.replicated.TypedReplica;
import io.tickwire.client.sync.ClientContext;
import io.tickwire.client.sync.SchemaMapper;
import io.tickwire.ecs.Entity;
import io.tickwire.ecs.EntityView;
import io.tickwire.netcode.NetcodeSettings;
import io.tickwire.netcode.Timeline;
import io.tickwire.protocol.ServerMessage;
import io.tickwire.replication.replica.Replica;
import io.tickwire.replication.replica.Replica.Outcome;
import io.tickwire.schema.Packer;
import io.tickwire.schema.Schema;
import io.tickwire.schema.Unpacker;
import io.tickwire.schema.WireException;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.TreeMap;
import java.util.function.LongSupplier;

/** Some past seconds around another player, in a world of their own. Use it from the thread that polls. */
public final class KillCam {
    private final Entity player;
    private final SchemaMapper mapper;
    private final Optional<Schema.Type> inputType;
    private final NavigableMap<Long, Object> inputs = new TreeMap<>();
    private final Timeline timeline;
    private final LongSupplier clock;
    private final int tickRate;
    private final long length;
    private OptionalLong startedAt = OptionalLong.empty();

    /** Reads all of it now, so that a damaged one is a {@link WireException} here and none later. */
    KillCam(
            ServerMessage.KillCam message,
            ServerMessage.Welcome welcome,
            TypedReplica world,
            NetcodeSettings settings,
            ClientContext context) {
        mapper = context.mapper;
        clock = context.clock;
        player = message.player();
        inputType = welcome.schema().input();
        tickRate = welcome.tickRate();
        timeline = new Timeline(settings, tickRate);
        length = message.frames().size() - 1L;
        world.bind(welcome.schema());
        Replica replica = new Replica(welcome.schema());
        long tick = 0;
        for (ServerMessage.KillCam.Frame frame : message.frames()) {
            frame.state().ifPresent(state -> apply(state, replica, world));
            if (frame.input().isPresent() && inputType.isPresent()) {
                inputs.put(
                        tick,
                        inputType.get().struct().read(new Unpacker(frame.input().get())));
            }
            timeline.record(tick++, world.world().snapshot(), false);
        }
        if (!replica.isInStep()) {
            throw new WireException("it has no FullState");
        }
    }

    /** Whose view it is. */
    public Entity player() {
        return player;
    }

    /** The world to draw now. It plays in real time from the first call, and then stays at its end. */
    public EntityView frame() {
        if (startedAt.isEmpty()) {
            startedAt = OptionalLong.of(clock.getAsLong());
        }
        return timeline.at(position());
    }

    /** That player's input at this moment of the playback. It is zero unless the game reveals it. */
    public <I extends Record> I input(Class<I> type) {
        Schema.Type remote = mapper.input(inputType, type);
        Map.Entry<Long, Object> input = inputs.floorEntry((long) position());
        return type.cast(mapper.reader(remote, type)
                .apply(input == null ? remote.struct().zero() : input.getValue()));
    }

    /** From 0 to 1. */
    public double progress() {
        return isOver() ? 1 : position() / (double) Math.max(1, length);
    }

    /** Whether it has played to its end. */
    public boolean isOver() {
        return startedAt.isPresent() && position() >= (double) length;
    }

    private double position() {
        long now = clock.getAsLong();
        return Math.min((double) length, (double) (now - startedAt.orElse(now)) / 1e9 * tickRate);
    }

    private static void apply(byte[] state, Replica replica, TypedReplica world) {
        for (ServerMessage message :
                ServerMessage.decode(new Packer().array(1).raw(state).toBytes())) {
            Outcome outcome = message instanceof ServerMessage.FullState full
                    ? replica.accept(full)
                    : message instanceof ServerMessage.Diff diff ? replica.accept(diff) : new Outcome.Ignored();
            if (!(outcome instanceof Outcome.Applied applied)) {
                throw new WireException("a frame cannot be applied: " + outcome);
            }
            world.apply(applied.edits(), applied.fromEmpty());
        }
    }
}
