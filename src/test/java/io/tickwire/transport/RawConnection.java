package io.tickwire.transport;

import io.tickwire.protocol.ServerMessage;
import io.tickwire.protocol.stomp.StompFrame;
import java.io.IOException;

/** A client of any transport that hides nothing, and reads only when it is told to. */
public abstract class RawConnection implements AutoCloseable {
    /** Sends any stretch of STOMP. */
    public abstract void send(byte[] bytes) throws IOException;

    public abstract void send(String text) throws IOException;

    /** The next STOMP frame, past any heart-beats. */
    public abstract StompFrame frame() throws IOException;

    public abstract boolean nextIsAHeartBeat() throws IOException;

    /** Whether the server has ended the connection in good order, with nothing before that. */
    public abstract boolean nextIsTheEnd() throws IOException;

    /** All that came after the handshake, framing included. */
    public abstract long bytesRead();

    @Override
    public abstract void close() throws IOException;

    public StompFrame skipTo(String command) throws IOException {
        StompFrame frame = frame();
        while (!frame.command().equals(command)) {
            if (frame.command().equals("ERROR")) {
                throw new AssertionError("The server refused: " + frame.headers());
            }
            frame = frame();
        }
        return frame;
    }

    /** The next message of this kind from the room. */
    public <T extends ServerMessage> T skipTo(Class<T> kind) throws IOException {
        while (true) {
            for (ServerMessage message : ServerMessage.decode(skipTo("MESSAGE").body())) {
                if (kind.isInstance(message)) {
                    return kind.cast(message);
                }
            }
        }
    }
}
