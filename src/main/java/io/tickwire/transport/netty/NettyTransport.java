package io.tickwire.transport.netty;

import io.netty.bootstrap.ServerBootstrap;
import io.netty.buffer.PooledByteBufAllocator;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.ChannelOption;
import io.netty.channel.EventLoop;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.epoll.Epoll;
import io.netty.channel.epoll.EpollIoHandler;
import io.netty.channel.epoll.EpollServerSocketChannel;
import io.netty.channel.nio.NioIoHandler;
import io.netty.channel.socket.nio.NioServerSocketChannel;
import io.netty.util.concurrent.DefaultThreadFactory;
import io.tickwire.Internal;
import io.tickwire.rest.Origins;
import io.tickwire.rest.Proxies;
import io.tickwire.server.connection.BlockingPool;
import io.tickwire.server.connection.StompEndpoint;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.function.IntSupplier;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.ssl.SslBundle;

/** Listens for WebSockets that speak to a {@link StompEndpoint}. It holds its port from the moment that it is made. */
@Internal
@SuppressWarnings("FutureReturnValueIgnored") // A close that fails has closed all the same.
public final class NettyTransport implements AutoCloseable {
    /** Sockets beyond the endpoint's limit, which are still in their handshake or are being told that it is full. */
    static final int SPARE_SOCKETS = 1024;

    private static final int JOIN_THREADS = 64;

    /**
     * How to listen.
     *
     * @param allowedOrigins patterns, besides the pages of the cluster's nodes
     * @param pagePort of the web server, once it has one
     * @param epoll whether to use it where there is one
     */
    public record Settings(
            InetSocketAddress address,
            String path,
            List<String> allowedOrigins,
            Proxies proxies,
            IntSupplier pagePort,
            @Nullable SslBundle ssl,
            int threads,
            boolean epoll) {}

    private final StompEndpoint endpoint;
    private final Settings settings;
    private final Origins origins;
    private final boolean epoll;
    private final EventLoopGroup loops;
    private final Channel listener;
    private final Executor joins = BlockingPool.of("tickwire-join", JOIN_THREADS);
    private final Map<EventLoop, PendingWrites> writes = new ConcurrentHashMap<>();
    private final Map<Channel, NettySocket> sockets = new ConcurrentHashMap<>();
    private volatile @Nullable Tls tls;

    /** Throws an {@link IllegalStateException} if the address cannot be had. */
    public NettyTransport(StompEndpoint endpoint, Settings settings) {
        this.endpoint = endpoint;
        this.settings = settings;
        origins = new Origins(settings.allowedOrigins, endpoint::nodeUrls);
        tls = settings.ssl == null ? null : Tls.of(settings.ssl);

        epoll = settings.epoll && Epoll.isAvailable();
        // No daemons: in an application without a web server they keep the process alive.
        loops = new MultiThreadIoEventLoopGroup(
                settings.threads,
                new DefaultThreadFactory("tickwire-netty", false),
                epoll ? EpollIoHandler.newFactory() : NioIoHandler.newFactory());
        listener = bind();
    }

    public int port() {
        return ((InetSocketAddress) listener.localAddress()).getPort();
    }

    public boolean isSecure() {
        return tls != null;
    }

    public boolean usesEpoll() {
        return epoll;
    }

    /** For connections from now on. */
    public void reload(SslBundle bundle) {
        tls = Tls.of(bundle);
    }

    /** Until this, clients wait in the kernel's queue. */
    public void accept() {
        listener.config().setAutoRead(true);
    }

    /** Closes the port and every connection, and gives them this long to take what is queued for them. */
    public void drain(Duration patience) {
        listener.close().awaitUninterruptibly();
        long deadline = System.nanoTime() + patience.toNanos();
        sockets.forEach((channel, socket) -> channel.eventLoop().execute(() -> {
            if (channel.pipeline().get(Upgrade.class) == null) {
                socket.close();
            } else {
                socket.abort();
            }
        }));
        for (Channel channel : sockets.keySet()) {
            channel.closeFuture().awaitUninterruptibly(Math.max(0, deadline - System.nanoTime()), TimeUnit.NANOSECONDS);
        }
        sockets.values().forEach(NettySocket::abort);
    }

    @Override
    public void close() {
        loops.shutdownGracefully(0, 1, TimeUnit.SECONDS).awaitUninterruptibly(5, TimeUnit.SECONDS);
    }

    private Channel bind() {
        ChannelFuture bound = new ServerBootstrap()
                .group(loops)
                .channel(epoll ? EpollServerSocketChannel.class : NioServerSocketChannel.class)
                .option(ChannelOption.AUTO_READ, false)
                .childOption(ChannelOption.TCP_NODELAY, true)
                .childOption(ChannelOption.ALLOCATOR, PooledByteBufAllocator.DEFAULT)
                .childHandler(new ChannelInitializer<>() {
                    @Override
                    protected void initChannel(Channel channel) {
                        greet(channel);
                    }
                })
                .bind(settings.address)
                .awaitUninterruptibly();
        if (!bound.isSuccess()) {
            close();
            // Without its cause, for which Boot would print advice about the web server's port.
            throw new IllegalStateException("Cannot listen on " + settings.address.getHostString() + ":"
                    + settings.address.getPort() + " (" + bound.cause().getMessage()
                    + "); free the port, or set tickwire.netty.port to another");
        }
        return bound.channel();
    }

    private void greet(Channel channel) {
        StompEndpoint.Settings limits = endpoint.settings();
        if (sockets.size() - SPARE_SOCKETS >= limits.maxConnections()) {
            channel.close();
            return;
        }
        NettySocket socket =
                new NettySocket(channel, writes.computeIfAbsent(channel.eventLoop(), PendingWrites::new), joins);
        sockets.put(channel, socket);
        channel.closeFuture().addListener(closed -> sockets.remove(channel));
        Tls current = tls;
        if (current != null) {
            channel.pipeline().addLast(current.newHandler(joins));
        }
        InetAddress peer = ((InetSocketAddress) channel.remoteAddress()).getAddress();
        new Upgrade(
                        settings.path,
                        this::mayConnect,
                        forwardedFor -> socket.start(endpoint, settings.proxies.clientOf(peer, forwardedFor)))
                .await(channel, limits.connectTimeout());
    }

    private boolean mayConnect(String origin, String host) {
        return Origins.isOwn(origin, host, settings.pagePort.getAsInt()) || origins.allow(origin);
    }
}
