package io.tickwire.room;

import io.tickwire.game.Identity;
import io.tickwire.game.Reason;
import io.tickwire.protocol.ClientMessage;
import io.tickwire.protocol.ServerMessage;
import io.tickwire.room.context.ClientLink;
import io.tickwire.room.inbound.ClientEvent;
import io.tickwire.schema.Packer;
import io.tickwire.schema.Unpacker;
import io.tickwire.schema.codec.Codec;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;

/** A link straight into a room, which keeps all that it is sent. */
final class FakeLink implements ClientLink {
    final List<ServerMessage> received = new ArrayList<>();
    private final Room room;
    Optional<String> failure = Optional.empty();
    boolean open = true;

    FakeLink(Room room, String player, boolean spectator, OptionalLong session) {
        this.room = room;
        Identity identity = new Identity(player, "Name of " + player, Map.of("tier", "gold"));
        room.post(new ClientEvent.Join(this, identity, spectator, session), 0);
    }

    void command(long sequence, Record command) {
        Codec codec = room.setup().type().rules().catalog().codec(command.getClass());
        room.post(
                new ClientEvent.Message(
                        this, new ClientMessage.Command(sequence, codec.type().id(), codec.encode(command))),
                0);
    }

    void input(Record input, long tick) {
        room.post(
                new ClientEvent.Message(
                        this, new ClientMessage.Input(Codec.of(input.getClass()).encode(input), tick, 0)),
                0);
    }

    void leave() {
        room.post(new ClientEvent.Leave(this), 0);
    }

    <M> List<M> received(Class<M> kind) {
        return received.stream().filter(kind::isInstance).map(kind::cast).toList();
    }

    ServerMessage.Welcome welcome() {
        return received(ServerMessage.Welcome.class).get(0);
    }

    /** Each as its sequence and then its code, or the first field of its result. */
    List<String> answers() {
        List<String> answers = new ArrayList<>();
        for (ServerMessage message : received) {
            if (message instanceof ServerMessage.Reply reply) {
                Object result = new Unpacker(reply.result()).tree();
                answers.add(reply.sequence() + " " + (result instanceof List<?> fields ? fields.get(0) : "done"));
            } else if (message instanceof ServerMessage.Refused refused) {
                answers.add(refused.sequence() + " " + refused.code());
            }
        }
        return answers;
    }

    @Override
    public void accept() {}

    @Override
    public void fail(Reason reason) {
        failure = Optional.of(reason.code());
        open = false;
    }

    @Override
    public boolean isOpen() {
        return open;
    }

    @Override
    public boolean isIdle() {
        return true;
    }

    @Override
    public void send(List<byte[]> messages) {
        Packer body = new Packer().array(messages.size());
        messages.forEach(body::raw);
        received.addAll(ServerMessage.decode(body.toBytes()));
    }

    @Override
    public void finish() {
        open = false;
    }
}
