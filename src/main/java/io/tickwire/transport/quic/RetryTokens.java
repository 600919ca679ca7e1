package io.tickwire.transport.quic;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.handler.codec.quic.QuicTokenHandler;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.Arrays;
import java.util.function.LongSupplier;
import java.util.function.Predicate;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/**
 * Makes a client show that it receives at its address before the server keeps anything for it. A token is a signature,
 * the time, and the client's first connection id. For one thread.
 */
final class RetryTokens implements QuicTokenHandler {
    static final Duration LIFETIME = Duration.ofSeconds(10);

    private static final String ALGORITHM = "HmacSHA256";
    private static final int SIGNATURE_BYTES = 16;
    private static final int HEAD_BYTES = SIGNATURE_BYTES + Long.BYTES;
    private static final int MAX_ID_BYTES = 20;
    private static final int INVALID = -1;

    private final LongSupplier clock;
    private final Predicate<InetSocketAddress> hasRoom;
    private final long origin;
    private final Mac mac;

    /** A client for which there is no room is ignored, and so tries again. */
    RetryTokens(LongSupplier clock, Predicate<InetSocketAddress> hasRoom) {
        this.clock = clock;
        this.hasRoom = hasRoom;
        SecureRandom random = new SecureRandom();
        origin = random.nextLong(); // Hides the machine's uptime.
        byte[] key = new byte[32];
        random.nextBytes(key);
        try {
            mac = Mac.getInstance(ALGORITHM);
            mac.init(new SecretKeySpec(key, ALGORITHM));
        } catch (GeneralSecurityException missing) {
            throw new IllegalStateException(missing);
        }
    }

    @Override
    public boolean writeToken(ByteBuf out, ByteBuf connectionId, InetSocketAddress client) {
        long now = clock.getAsLong() - origin;
        byte[] id = ByteBufUtil.getBytes(connectionId);
        out.writeBytes(sign(now, id, client)).writeLong(now).writeBytes(id);
        return true;
    }

    @Override
    public int validateToken(ByteBuf token, InetSocketAddress client) {
        if (token.readableBytes() < HEAD_BYTES || token.readableBytes() > maxTokenLength()) {
            return INVALID;
        }
        byte[] bytes = ByteBufUtil.getBytes(token);
        long issued = ByteBuffer.wrap(bytes).getLong(SIGNATURE_BYTES);
        byte[] expected = sign(issued, Arrays.copyOfRange(bytes, HEAD_BYTES, bytes.length), client);
        boolean valid = MessageDigest.isEqual(expected, Arrays.copyOf(bytes, SIGNATURE_BYTES))
                && clock.getAsLong() - origin - issued <= LIFETIME.toNanos();
        return valid && hasRoom.test(client) ? HEAD_BYTES : INVALID;
    }

    @Override
    public int maxTokenLength() {
        return HEAD_BYTES + MAX_ID_BYTES;
    }

    private byte[] sign(long time, byte[] id, InetSocketAddress client) {
        mac.update(ByteBuffer.allocate(16)
                .putLong(time)
                .putInt(client.getPort())
                .putInt(id.length)
                .array());
        mac.update(id);
        return Arrays.copyOf(mac.doFinal(client.getAddress().getAddress()), SIGNATURE_BYTES);
    }
}
