package io.tickwire.transport.netty;

import io.netty.channel.Channel;
import io.netty.channel.ChannelFutureListener;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelPipeline;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.handler.codec.http.DefaultFullHttpResponse;
import io.netty.handler.codec.http.FullHttpResponse;
import io.netty.handler.codec.http.HttpDecoderConfig;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpObject;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.HttpServerCodec;
import io.netty.handler.codec.http.HttpUtil;
import io.netty.handler.codec.http.HttpVersion;
import io.netty.handler.codec.http.LastHttpContent;
import io.tickwire.protocol.websocket.WebSocketUpgrade;
import io.tickwire.rest.Proxies;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.function.BiPredicate;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Answers the one HTTP request of a channel, and then leaves its pipeline. */
@SuppressWarnings("FutureReturnValueIgnored") // A failed write closes the channel.
final class Upgrade extends SimpleChannelInboundHandler<HttpObject> {
    private static final System.Logger LOG = System.getLogger(Upgrade.class.getName());

    /** As much as Tomcat takes. A browser sends the cookies of the host's other ports here too. */
    private static final int MAX_HEADER_BYTES = 8 * 1024;

    private final String path;
    private final BiPredicate<String, String> originMayUseHost;

    /** Takes the request's X-Forwarded-For lines. */
    private final Consumer<List<String>> upgraded;

    private final HttpServerCodec codec =
            new HttpServerCodec(new HttpDecoderConfig().setMaxHeaderSize(MAX_HEADER_BYTES));
    private List<String> forwardedFor = List.of();
    private @Nullable WebSocketUpgrade answer;
    private @Nullable Future<?> deadline;

    Upgrade(String path, BiPredicate<String, String> originMayUseHost, Consumer<List<String>> upgraded) {
        this.path = path;
        this.originMayUseHost = originMayUseHost;
        this.upgraded = upgraded;
    }

    void await(Channel channel, Duration patience) {
        deadline = channel.eventLoop().schedule(() -> channel.close(), patience.toNanos(), TimeUnit.NANOSECONDS);
        channel.pipeline().addLast(codec, this);
    }

    @Override
    public void handlerRemoved(ChannelHandlerContext context) {
        Objects.requireNonNull(deadline).cancel(false);
    }

    @Override
    protected void channelRead0(ChannelHandlerContext context, HttpObject part) {
        if (answer == null && part instanceof HttpRequest request) {
            answer = answer(request);
            forwardedFor = request.headers().getAll(Proxies.HEADER);
            if (!answer.isAccepted()) {
                context.writeAndFlush(response(answer)).addListener(ChannelFutureListener.CLOSE);
            }
        }
        if (answer != null && answer.isAccepted() && part instanceof LastHttpContent) {
            ChannelPipeline pipeline = context.pipeline();
            context.writeAndFlush(response(answer));
            codec.removeOutboundHandler();
            upgraded.accept(forwardedFor);
            // The codec goes last, since it passes on whatever came after the request.
            pipeline.remove(this).remove(codec);
        }
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable failure) {
        LOG.log(failure instanceof Error ? Level.ERROR : Level.DEBUG, "A handshake failed", failure);
        context.close();
    }

    private WebSocketUpgrade answer(HttpRequest request) {
        String origin = request.headers().get(HttpHeaderNames.ORIGIN);
        if (request.decoderResult().isFailure()
                || HttpUtil.getContentLength(request, 0L) > 0
                || HttpUtil.isTransferEncodingChunked(request)) {
            return new WebSocketUpgrade(400, Map.of());
        } else if (!request.uri().equals(path) && !request.uri().startsWith(path + "?")) {
            return new WebSocketUpgrade(404, Map.of());
        } else if (origin != null
                && !originMayUseHost.test(origin, request.headers().get(HttpHeaderNames.HOST, ""))) {
            return new WebSocketUpgrade(403, Map.of());
        }
        return WebSocketUpgrade.answer(request.method().name(), request.headers()::getAll);
    }

    private static FullHttpResponse response(WebSocketUpgrade answer) {
        FullHttpResponse response =
                new DefaultFullHttpResponse(HttpVersion.HTTP_1_1, HttpResponseStatus.valueOf(answer.status()));
        answer.headers().forEach(response.headers()::set);
        if (!answer.isAccepted()) {
            HttpUtil.setContentLength(response, 0);
            HttpUtil.setKeepAlive(response, false);
        }
        return response;
    }
}
