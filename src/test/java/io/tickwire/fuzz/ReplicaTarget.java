package io.tickwire.fuzz;

import static io.tickwire.fuzz.Target.check;

import io.tickwire.protocol.ServerMessage;
import io.tickwire.replication.replica.Replica;
import io.tickwire.schema.Packer;
import io.tickwire.schema.Schema;
import io.tickwire.schema.WireException;
import io.tickwire.schema.WireValues;
import io.tickwire.schema.codec.Codec;
import io.tickwire.schema.evolution.Translation;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** A server's bodies into a replica of the schema in their own Welcome. What it refuses must leave no trace. */
final class ReplicaTarget implements Target {
    private static final int MAX_STATES = 32;

    /** Without a Welcome in the input, all mutations go to the changes. */
    private static final Schema USUAL = AllFieldsGame.type(0).rules().catalog().schema();

    private static final ServerMessage.FullState EMPTY =
            new ServerMessage.FullState(0, 0, 0, new Packer().array(1).array(0).toBytes());

    @Override
    public List<byte[]> seeds() {
        CheckedClient ann = new FuzzedRoom(AllFieldsGame.type(0), Optional.empty()).play();
        List<byte[]> states = ann.heard.stream()
                .filter(message -> message instanceof ServerMessage.FullState || message instanceof ServerMessage.Diff)
                .map(message -> FuzzInput.body(List.of(message.encode())))
                .toList();
        List<byte[]> lockstep = new FuzzedRoom(AllFieldsGame.type(1), Optional.empty()).play().bodies;
        return Stream.of(ann.bodies, states, states.subList(0, 2), lockstep.subList(0, 2))
                .map(bodies -> new FuzzInput(0, bodies).encode())
                .toList();
    }

    @Override
    public boolean accepts(byte[] input) {
        List<ServerMessage> messages = new ArrayList<>();
        try {
            FuzzInput.of(input).all().forEach(body -> messages.addAll(ServerMessage.decode(body)));
        } catch (WireException e) {
            return false;
        }
        Schema schema = USUAL;
        Replica replica = new Replica(schema);
        boolean accepted = true;
        int states = 0;
        for (ServerMessage message : messages) {
            if (message instanceof ServerMessage.Welcome welcome) {
                schema = welcome.schema();
                replica = new Replica(schema);
            } else if (message instanceof ServerMessage.FullState state && states++ < MAX_STATES) {
                accepted &= take(replica, state) || takeWithTrueChecksum(replica, schema, state);
            } else if (message instanceof ServerMessage.Diff && states++ < MAX_STATES) {
                accepted &= take(replica, message);
            } else if (message instanceof ServerMessage.Checksum checksum && states++ < MAX_STATES) {
                accepted &= replica.accept(checksum) instanceof Replica.Outcome.Ignored;
            }
        }
        replica.contents().forEach(held -> held.components().forEach(ReplicaTarget::use));
        return accepted;
    }

    static Replica.Outcome feed(Replica replica, ServerMessage message) {
        if (message instanceof ServerMessage.FullState state) {
            return replica.accept(state);
        } else if (message instanceof ServerMessage.Diff diff) {
            return replica.accept(diff);
        }
        return message instanceof ServerMessage.Checksum sum ? replica.accept(sum) : new Replica.Outcome.Ignored();
    }

    private static boolean take(Replica replica, ServerMessage message) {
        List<Replica.Held> before = replica.contents();
        long revision = replica.revision();
        if (!(feed(replica, message) instanceof Replica.Outcome.Applied)) {
            check(replica.contents().equals(before) && replica.revision() == revision, "A refusal left a trace");
            return false;
        }
        Map<Long, Long> parents = new HashMap<>();
        replica.contents().forEach(held -> parents.put(held.id(), held.parent()));
        for (long id : parents.keySet()) {
            int depth = 0;
            for (long at = id; at != 0; at = parents.get(at)) {
                check(parents.containsKey(at) && depth++ < parents.size(), "The hierarchy has a gap or a cycle");
            }
        }
        return true;
    }

    /** No mutation would hit on the checksum. The same changes as a diff from nothing give it, and must agree. */
    private static boolean takeWithTrueChecksum(Replica replica, Schema schema, ServerMessage.FullState state) {
        Replica twin = new Replica(schema);
        check(take(twin, EMPTY), "An empty FullState was refused");
        if (state.revision() < replica.revision() || !take(twin, new ServerMessage.Diff(0, 1, 0, state.changes()))) {
            return false;
        }
        take(replica, new ServerMessage.FullState(state.revision(), state.tick(), twin.checksum(), state.changes()));
        check(replica.contents().equals(twin.contents()), "A FullState and a diff of the same changes disagree");
        return true;
    }

    /** As the command line shows a component, and as a client makes its own record of it. */
    private static void use(Schema.Type type, List<Object> fields) {
        WireValues.readable(type.struct(), fields);
        for (Codec local : AllFieldsGame.type(0).rules().catalog().components()) {
            if (local.type().name().equals(type.name())) {
                try {
                    local.fromWire(
                            Translation.between(type.struct(), local.type().struct())
                                    .apply(fields));
                } catch (WireException incompatible) {
                    return;
                }
            }
        }
    }
}
