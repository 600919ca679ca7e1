package io.tickwire.transport.quic;

import io.netty.buffer.ByteBuf;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.socket.DatagramPacket;

/** Drops an opening packet that is shorter than RFC 9000 demands, whose answer could be longer than itself. */
final class ShortPacketFilter extends ChannelInboundHandlerAdapter {
    private static final int MIN_OPENING_BYTES = 1200;
    private static final int LONG_HEADER = 0x80;
    private static final int TYPE_BITS = 0x30;
    private static final int VERSION_1 = 1;

    @Override
    public void channelRead(ChannelHandlerContext context, Object message) {
        ByteBuf packet = ((DatagramPacket) message).content();
        if (packet.readableBytes() >= MIN_OPENING_BYTES || continuesAConnection(packet)) {
            context.fireChannelRead(message);
        } else {
            packet.release();
        }
    }

    private static boolean continuesAConnection(ByteBuf packet) {
        if (packet.readableBytes() < 1 + Integer.BYTES) {
            return false;
        }
        int first = packet.getByte(packet.readerIndex());
        return (first & LONG_HEADER) == 0
                || ((first & TYPE_BITS) != 0 && packet.getInt(packet.readerIndex() + 1) == VERSION_1);
    }
}
