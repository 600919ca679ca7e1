package io.tickwire.client.quic;

import io.tickwire.client.connection.Connector;
import io.tickwire.protocol.Limits;
import io.tickwire.protocol.quic.ReliableChannel;
import io.tickwire.protocol.stomp.StompDecoder;
import io.tickwire.protocol.stomp.StompFrame;
import io.tickwire.schema.Unpacker;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Makes a {@link ReliableChannel}, which carries bodies bare, look like the stream of STOMP that a session expects. */
final class StompOverChannel implements ReliableChannel.Receiver {
    private final StompDecoder sent = new StompDecoder(Limits.SERVER_BODY_BYTES);
    private final Connector.Listener listener;

    StompOverChannel(Connector.Listener listener) {
        this.listener = listener;
    }

    /** Takes one whole frame, or a heart-beat. */
    void send(byte[] bytes, ReliableChannel reliable) {
        StompFrame frame = sent.next(ByteBuffer.wrap(bytes));
        if (frame == null || !frame.command().equals("SEND")) {
            reliable.sendStomp(bytes);
            return;
        }
        Unpacker body = new Unpacker(frame.body());
        List<byte[]> messages = new ArrayList<>();
        for (int left = body.array(); left > 0; left--) {
            messages.add(body.raw());
        }
        reliable.sendMessages(messages);
    }

    @Override
    public void stomp(byte[] bytes) {
        listener.received(bytes);
    }

    @Override
    public void body(byte[] body) {
        listener.received(new StompFrame("MESSAGE", Map.of(), body).encode());
    }
}
