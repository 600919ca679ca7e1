package io.tickwire.transport.quic;

import static org.assertj.core.api.Assertions.assertThat;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import java.net.InetSocketAddress;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

@SuppressWarnings("AddressSelection") // Literal addresses, which are never dialled.
class RetryTokensTest {
    private static final InetSocketAddress CLIENT = new InetSocketAddress("127.0.0.1", 5000);
    private static final byte[] ID = {1, 2, 3, 4, 5, 6, 7, 8};

    private long now;
    private boolean room = true;
    private final RetryTokens tokens = new RetryTokens(() -> now, client -> room);
    private final ByteBuf token = Unpooled.buffer();

    @BeforeEach
    void issue() {
        tokens.writeToken(token, Unpooled.wrappedBuffer(ID), CLIENT);
    }

    @Test
    void aTokenGivesBackTheConnectionIdUntilItExpires() {
        now += RetryTokens.LIFETIME.toNanos();
        assertThat(ByteBufUtil.getBytes(token.slice().skipBytes(tokens.validateToken(token, CLIENT))))
                .isEqualTo(ID);

        now++;
        assertThat(tokens.validateToken(token, CLIENT)).isNegative();
    }

    @Test
    void itIsWorthlessFromAnotherAddressOrOnAnotherServer() {
        assertThat(tokens.validateToken(token, new InetSocketAddress("127.0.0.2", 5000)))
                .isNegative();
        assertThat(tokens.validateToken(token, new InetSocketAddress("127.0.0.1", 5001)))
                .isNegative();
        assertThat(new RetryTokens(() -> now, client -> true).validateToken(token, CLIENT))
                .isNegative();
    }

    @Test
    void anyChangeOrCutSpoilsIt() {
        for (int i = 0; i < token.readableBytes(); i++) {
            assertThat(tokens.validateToken(token.copy().setByte(i, token.getByte(i) ^ 1), CLIENT))
                    .isNegative();
            assertThat(tokens.validateToken(token.slice(0, i), CLIENT)).isNegative();
        }
    }

    @Test
    void itWaitsWhileThereIsNoRoom() {
        room = false;
        assertThat(tokens.validateToken(token, CLIENT)).isNegative();

        room = true;
        assertThat(tokens.validateToken(token, CLIENT)).isPositive();
    }
}
