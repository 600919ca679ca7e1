package io.tickwire.transport.netty;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.unix.FileDescriptor;
import io.netty.channel.unix.UnixChannel;
import io.netty.handler.ssl.SslHandler;
import io.netty.util.concurrent.Future;
import io.tickwire.server.connection.StompEndpoint;
import io.tickwire.server.connection.WebSocketStream;
import java.io.IOException;
import java.lang.System.Logger.Level;
import java.net.InetAddress;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/** One upgraded channel. Its fields belong to the channel's event loop. */
@SuppressWarnings("FutureReturnValueIgnored") // A close that fails has closed all the same.
final class NettySocket extends WebSocketStream {
    static final int SCRATCH_BYTES = WRITE_BYTES;

    private static final System.Logger LOG = System.getLogger(NettySocket.class.getName());

    private final Channel channel;
    private final PendingWrites writes;
    private final Executor joins;

    /** What has been read and waits for a thread that may block. The first is being worked on. */
    private final Queue<byte[]> early = new ArrayDeque<>(2);

    /** Null unless it is a native socket without TLS. */
    private @Nullable FileDescriptor descriptor;

    private boolean writing;

    NettySocket(Channel channel, PendingWrites writes, Executor joins) {
        this.channel = channel;
        this.writes = writes;
        this.joins = joins;
    }

    void start(StompEndpoint endpoint, InetAddress client) {
        if (channel instanceof UnixChannel unix && channel.pipeline().get(SslHandler.class) == null) {
            descriptor = unix.fd();
        }
        channel.pipeline().addLast(new Reader());
        open(endpoint, client);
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
        while (!writing && wanted() > 0) {
            ByteBuffer bytes = writes.scratch.clear();
            take(bytes);
            if (writeDirectly(bytes.flip())) {
                written();
                continue;
            }
            ChannelFuture write = channel.writeAndFlush(
                    channel.alloc().directBuffer(bytes.remaining()).writeBytes(bytes));
            if (write.isSuccess()) {
                written();
            } else {
                writing = true;
                write.addListener(this::resume);
            }
        }
    }

    /** Nearly always the kernel takes it all, and then the pipeline and a buffer of its own would only cost time. */
    private boolean writeDirectly(ByteBuffer bytes) {
        if (descriptor != null && channel.isOpen()) {
            try {
                bytes.position(descriptor.write(bytes, 0, bytes.limit()));
            } catch (IOException broken) {
                LOG.log(Level.DEBUG, "A send failed, and will fail again in the pipeline", broken);
            }
        }
        return !bytes.hasRemaining();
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
            LOG.log(failure instanceof Error ? Level.ERROR : Level.DEBUG, "A connection broke", failure);
            abort();
        }
    }
}
