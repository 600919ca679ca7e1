package io.tickwire.transport.netty;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.util.concurrent.Future;
import io.tickwire.server.StompEndpoint;
import io.tickwire.server.WebSocketStream;
import java.lang.System.Logger.Level;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.Executor;

/** One upgraded channel. Its fields belong to the channel's event loop. */
@SuppressWarnings("FutureReturnValueIgnored") // A close that fails has closed all the same.
final class NettySocket extends WebSocketStream {
    private static final System.Logger LOG = System.getLogger(NettySocket.class.getName());

    private final Channel channel;
    private final Writes writes;
    private final Executor joins;

    /** What has been read and waits for a thread that may block. The first is being worked on. */
    private final Queue<byte[]> early = new ArrayDeque<>(2);

    private boolean writing;

    NettySocket(Channel channel, Writes writes, Executor joins) {
        this.channel = channel;
        this.writes = writes;
        this.joins = joins;
    }

    void start(StompEndpoint endpoint) {
        channel.pipeline().addLast(new Reader());
        open(endpoint);
        channel.closeFuture().addListener(closed -> ended());
    }

    @Override
    protected void staged() {
        writes.add(this);
    }

    @Override
    public void flush() {
        writes.flush();
    }

    @Override
    public void abort() {
        writes.execute(() -> {
            // Past TLS, which would wait to say goodbye to a client that does not read.
            ChannelHandlerContext first = channel.pipeline().firstContext();
            if (first != null) {
                first.close();
            }
        });
    }

    /** Writes until nothing waits or the kernel takes no more. */
    void write() {
        for (int size; !writing && (size = wanted()) > 0; ) {
            ByteBuf buffer = channel.alloc().directBuffer(size, size);
            ByteBuffer view = buffer.internalNioBuffer(0, size);
            int start = view.position();
            take(view);
            ChannelFuture write = channel.writeAndFlush(buffer.writerIndex(view.position() - start));
            if (write.isSuccess()) {
                written();
            } else {
                writing = true;
                write.addListener(this::resume);
            }
        }
    }

    private void resume(Future<?> write) {
        if (write.isSuccess()) {
            writing = false;
            written();
            staged();
            flush();
        } else {
            abort();
        }
    }

    /** Reading pauses meanwhile, so no more piles up than the loop had read already. */
    private void readElsewhere() {
        byte[] bytes = early.peek();
        channel.config().setAutoRead(bytes == null);
        if (bytes == null) {
            return;
        }
        joins.execute(() -> {
            try {
                if (channel.isActive()) {
                    read(ByteBuffer.wrap(bytes));
                }
            } finally {
                writes.execute(() -> {
                    early.remove();
                    readElsewhere();
                });
            }
        });
    }

    private final class Reader extends ChannelInboundHandlerAdapter {
        @Override
        public void channelRead(ChannelHandlerContext context, Object message) {
            ByteBuf bytes = (ByteBuf) message;
            try {
                if (early.isEmpty() && !readMayBlock()) {
                    read(bytes.nioBuffer());
                    writes.pace.heard();
                } else if (early.add(ByteBufUtil.getBytes(bytes)) && early.size() == 1) {
                    readElsewhere();
                }
            } finally {
                bytes.release();
            }
        }

        @Override
        public void exceptionCaught(ChannelHandlerContext context, Throwable failure) {
            LOG.log(Level.DEBUG, "A connection broke", failure);
            abort();
        }
    }
}
