package io.tickwire.fuzz;

import static io.tickwire.fuzz.Target.check;

import io.tickwire.ecs.Entity;
import io.tickwire.game.World;
import io.tickwire.protocol.ClientMessage;
import io.tickwire.protocol.LockstepMessage;
import io.tickwire.protocol.ServerMessage;
import io.tickwire.schema.WireException;
import io.tickwire.simulation.WorldImage;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The bodies of a client's SENDs, one for each tick, into a room. No player can fail it or get past its bounds. */
final class MessagesTarget implements Target {
    private static final int MAX_BODIES = 12;
    private static final int SPECTATOR = 2;

    @Override
    public List<byte[]> seeds() {
        FuzzedRoom fuzzed = new FuzzedRoom(AllFieldsGame.type(1), Optional.empty());
        CheckedClient ann = new CheckedClient(fuzzed.room, "ann", false);
        fuzzed.tick(2);
        long baseline = WorldImage.tickOf(
                ann.heard(LockstepMessage.Baseline.class).get(0).image());
        List<Object> image = WorldImage.of(
                fuzzed.room.world(), AllFieldsGame.type(1).rules().catalog().shapes());
        return List.of(
                seed(0, ann.walk(3, 0), ann.offer(1, "cheap"), ann.offer(1, "again"), ann.offer(2, "")),
                seed(0, new ClientMessage.Follow(), ann.walk(-9, 4), new ClientMessage.Ping(7), ann.walk(9, 6)),
                seed(SPECTATOR, new ClientMessage.Resync(ClientMessage.Resync.Cause.GAP)),
                seed(
                        1,
                        ann.walk(3, 3),
                        new LockstepMessage.Checksums(baseline, 2, List.of(1)),
                        new LockstepMessage.Evidence(2, true, image, List.of("a line"))));
    }

    private static byte[] seed(int mode, ClientMessage... messages) {
        return new FuzzInput(
                        mode,
                        Stream.of(messages)
                                .map(message -> FuzzInput.body(List.of(message.encode())))
                                .toList())
                .encode();
    }

    @Override
    public boolean accepts(byte[] input) {
        FuzzInput pieces = FuzzInput.of(input);
        List<List<ClientMessage>> bodies;
        try {
            bodies = pieces.all().stream()
                    .limit(MAX_BODIES)
                    .map(ClientMessage::decode)
                    .toList();
        } catch (WireException e) {
            return false;
        }
        FuzzedRoom fuzzed = new FuzzedRoom(AllFieldsGame.type(pieces.mode()), Optional.empty());
        CheckedClient sender = new CheckedClient(fuzzed.room, "ann", (pieces.mode() & SPECTATOR) != 0);
        CheckedClient bystander = new CheckedClient(fuzzed.room, "bob", false);
        fuzzed.tick(1);
        World world = fuzzed.room.world();
        for (List<ClientMessage> body : bodies) {
            for (ClientMessage message : body) {
                byte[] encoded = message.encode();
                ClientMessage again =
                        ClientMessage.decode(FuzzInput.body(List.of(encoded))).get(0);
                check(Arrays.equals(encoded, again.encode()), "A message changes when it is encoded and read again");
                sender.post(message);
            }
            fuzzed.tick(1);
            world.query(AllFieldsGame.Walk.class).forEach((player, walk) -> {
                check(walk.by() >= -9 && walk.by() <= 9, "An input passed its bounds");
            });
            if (fuzzed.room.setup().type().rules().lockstep()) {
                continue;
            }
            world.query(AllFieldsGame.Weight.class).forEach((ware, weight) -> {
                check(Float.isFinite(weight.rough()) && Double.isFinite(weight.exact()), "A number is not finite");
                check(world.owner(ware).equals(Optional.of(new Entity(1))), "A command changed another's entity");
            });
        }
        check(bystander.isOpen(), "Another player lost the connection");
        return sender.heard(ServerMessage.Refused.class).isEmpty();
    }
}
