package io.tickwire.transport;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tickwire.protocol.Limits;
import io.tickwire.protocol.stomp.StompDecoder;
import io.tickwire.protocol.stomp.StompFrame;
import io.tickwire.room.Room;
import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.URI;
import java.nio.ByteBuffer;
import java.security.NoSuchAlgorithmException;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.net.ssl.SSLContext;

/** A WebSocket client that hides nothing: any header, any split, and it reads only when it is told to. */
public final class RawSocket extends RawConnection {
    public static final int CONTINUATION = 0;
    public static final int TEXT = 1;
    public static final int BINARY = 2;
    public static final int CLOSE = 8;
    public static final int PING = 9;
    public static final int PONG = 10;

    private final Socket socket;
    private final DataInputStream in;
    private final StompDecoder decoder = new StompDecoder(Limits.SERVER_BODY_BYTES);
    private final String handshake;
    private long bytesRead;

    /** One whole WebSocket message. */
    public record Message(int opcode, ByteBuffer payload) {}

    public RawSocket(URI url, String... headerLines) throws IOException {
        socket = url.getScheme().equals("wss") ? tlsSocket() : new Socket();
        socket.setReceiveBufferSize(32 * 1024);
        socket.setSoTimeout((int) RunningNode.PATIENCE.toMillis());
        socket.connect(new InetSocketAddress(url.getHost(), url.getPort()));
        in = new DataInputStream(new BufferedInputStream(socket.getInputStream()));
        String request = "GET " + url.getPath() + " HTTP/1.1\r\nHost: " + url.getAuthority()
                + "\r\nUpgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Version: 13\r\n"
                + "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n"
                + Stream.of(headerLines).map(line -> line + "\r\n").collect(Collectors.joining()) + "\r\n";
        socket.getOutputStream().write(request.getBytes(UTF_8));
        StringBuilder response = new StringBuilder();
        while (response.indexOf("\r\n\r\n") < 0) {
            response.append((char) in.readUnsignedByte());
        }
        handshake = response.toString().toLowerCase(Locale.ROOT);
    }

    private static Socket tlsSocket() throws IOException {
        try {
            return SSLContext.getDefault().getSocketFactory().createSocket();
        } catch (NoSuchAlgorithmException missing) {
            throw new IOException(missing);
        }
    }

    public static String connect(String token, String... headerLines) {
        return "CONNECT\naccept-version:1.2\npasscode:" + token + "\n"
                + Stream.of(headerLines).map(line -> line + "\n").collect(Collectors.joining()) + "\n\0";
    }

    public static String subscribe(Room room) {
        return "SUBSCRIBE\nid:sub-0\nreceipt:in\ndestination:/room/"
                + room.setup().id() + "\n\n\0";
    }

    /** Connects, and reads up to the receipt of the SUBSCRIBE. */
    public static RawSocket joined(URI url, Room room, String token) throws IOException {
        RawSocket client = new RawSocket(url);
        client.send(connect(token) + subscribe(room));
        client.skipTo("RECEIPT");
        return client;
    }

    /** The server's response, in lower case. */
    public String handshake() {
        return handshake;
    }

    @Override
    public long bytesRead() {
        return bytesRead;
    }

    @Override
    public void send(byte[] bytes) throws IOException {
        send(BINARY, true, bytes);
    }

    @Override
    public void send(String text) throws IOException {
        send(TEXT, true, text.getBytes(UTF_8));
    }

    public void send(int opcode, boolean last, byte[] payload) throws IOException {
        ByteBuffer frame = ByteBuffer.allocate(payload.length + 8).put((byte) (opcode | (last ? 0x80 : 0)));
        if (payload.length < 126) {
            frame.put((byte) (0x80 | payload.length));
        } else {
            frame.put((byte) 0xfe).putShort((short) payload.length);
        }
        frame.putInt(0).put(payload); // A mask of zero changes nothing.
        socket.getOutputStream().write(frame.array(), 0, frame.position());
    }

    public Message read() throws IOException {
        ByteArrayOutputStream payload = new ByteArrayOutputStream();
        int first = in.readUnsignedByte();
        for (int head = first; ; head = in.readUnsignedByte()) {
            int small = in.readUnsignedByte();
            int length = small < 126 ? small : small == 126 ? in.readUnsignedShort() : (int) in.readLong();
            payload.write(in.readNBytes(length));
            bytesRead += length + (small < 126 ? 2L : small == 126 ? 4L : 10L);
            if ((head & 0x80) != 0) {
                return new Message(first & 0xf, ByteBuffer.wrap(payload.toByteArray()));
            }
        }
    }

    @Override
    public StompFrame frame() throws IOException {
        while (true) {
            Message message = read();
            if (message.opcode != BINARY) {
                throw new AssertionError("Expected a binary message, not opcode " + message.opcode);
            }
            StompFrame frame = decoder.next(message.payload);
            if (frame != null) {
                return frame;
            }
        }
    }

    @Override
    public boolean nextIsAHeartBeat() throws IOException {
        return read().payload.equals(ByteBuffer.wrap(StompFrame.heartBeat()));
    }

    @Override
    public boolean nextIsTheEnd() throws IOException {
        return read().opcode == CLOSE;
    }

    @Override
    public void close() throws IOException {
        socket.close();
    }
}
