package io.tickwire.server;

import io.tickwire.game.Reason;
import io.tickwire.protocol.StompFrame;
import io.tickwire.room.Link;
import io.tickwire.room.Room;
import java.util.List;
import java.util.Optional;

/** A connection's one subscription, as its room sees it. */
final class Subscription implements Link {
    final String id;
    final String destination;
    final Room room;
    private final StompConnection connection;
    private Optional<String> receipt;
    private final String head;
    private long messages;

    Subscription(StompConnection connection, StompFrame subscribe, Room room) {
        this.connection = connection;
        this.room = room;
        id = subscribe.require("id");
        destination = subscribe.require("destination");
        receipt = subscribe.find("receipt");
        head = StompFrame.of("MESSAGE", "destination", destination, "subscription", id)
                        .head() + "message-id:";
    }

    @Override
    public void accept() {
        connection.acknowledge(receipt);
        receipt = Optional.empty(); // A later ERROR is not about the SUBSCRIBE.
    }

    @Override
    public void fail(Reason reason) {
        connection.fail(reason, receipt);
    }

    @Override
    public boolean isOpen() {
        return connection.isOpen();
    }

    @Override
    public boolean isIdle() {
        return connection.isIdle();
    }

    @Override
    public void send(List<byte[]> body) {
        connection.send(StompFrame.carrying(head + Long.toString(messages++, Character.MAX_RADIX) + "\n", body));
    }

    @Override
    public void finish() {
        connection.finish();
    }
}
