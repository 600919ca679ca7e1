package io.tickwire.transport.servlet;

import io.tickwire.protocol.websocket.WebSocketUpgrade;
import io.tickwire.server.connection.StompConnection;
import io.tickwire.server.connection.StompEndpoint;
import jakarta.websocket.Session;
import java.net.InetAddress;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.springframework.scheduling.concurrent.CustomizableThreadFactory;
import org.springframework.web.socket.BinaryMessage;
import org.springframework.web.socket.CloseStatus;
import org.springframework.web.socket.SubProtocolCapable;
import org.springframework.web.socket.TextMessage;
import org.springframework.web.socket.WebSocketSession;
import org.springframework.web.socket.adapter.NativeWebSocketSession;
import org.springframework.web.socket.handler.AbstractWebSocketHandler;

/** Joins each WebSocket session to a STOMP connection. */
final class ServletSessions extends AbstractWebSocketHandler implements SubProtocolCapable {
    /** The attribute, of the request and then of its session, that holds the client's address. */
    static final String CLIENT = ServletSessions.class.getName() + ".client";

    private static final String PEER = Peer.class.getName();

    /** Allocated in full for each connection. A longer message arrives in parts, which the decoder joins. */
    private static final int RECEIVE_BUFFER = 2048;

    private static final int CLOSER_THREADS = 4;

    /** In milliseconds. Left alone, a close or a pong holds a thread for 20 s. Other containers ignore these. */
    private static final Map<String, Long> TOMCAT_TIMEOUTS = Map.of(
            "org.apache.tomcat.websocket.BLOCKING_SEND_TIMEOUT", 1_000L,
            "org.apache.tomcat.websocket.ABNORMAL_SESSION_CLOSE_SEND_TIMEOUT", 5L,
            "org.apache.tomcat.websocket.SESSION_CLOSE_TIMEOUT", 5_000L);

    private record Peer(ServletSocket socket, StompConnection connection, CompletableFuture<Void> gone) {}

    private final StompEndpoint endpoint;
    private final Set<Peer> peers = ConcurrentHashMap.newKeySet();
    private final ThreadPoolExecutor closer;

    ServletSessions(StompEndpoint endpoint) {
        this.endpoint = endpoint;
        CustomizableThreadFactory threads = new CustomizableThreadFactory("tickwire-close-");
        threads.setDaemon(true);
        // The queue holds at most one task for each connection. Idle threads end, so there is nothing to shut down.
        closer = new ThreadPoolExecutor(
                CLOSER_THREADS, CLOSER_THREADS, 5, TimeUnit.SECONDS, new LinkedBlockingQueue<>(), threads);
        closer.allowCoreThreadTimeOut(true);
    }

    @Override
    public List<String> getSubProtocols() {
        return List.of(WebSocketUpgrade.SUBPROTOCOL);
    }

    @Override
    public boolean supportsPartialMessages() {
        return true;
    }

    @Override
    public void afterConnectionEstablished(WebSocketSession session) {
        Session container = Objects.requireNonNull(((NativeWebSocketSession) session).getNativeSession(Session.class));
        container.setMaxBinaryMessageBufferSize(RECEIVE_BUFFER);
        container.setMaxTextMessageBufferSize(RECEIVE_BUFFER);
        // The endpoint keeps its own deadlines, whatever the host has set for its other sockets.
        container.setMaxIdleTimeout(0);
        container.getUserProperties().putAll(TOMCAT_TIMEOUTS);
        ServletSocket socket = new ServletSocket(container, closer);
        InetAddress client =
                (InetAddress) Objects.requireNonNull(session.getAttributes().get(CLIENT));
        Peer peer = new Peer(socket, endpoint.accept(socket, client), new CompletableFuture<>());
        session.getAttributes().put(PEER, peer);
        peers.add(peer);
        if (!session.isOpen()) {
            forget(peer); // Refused and closed already, before the close could find its peer.
        }
    }

    @Override
    protected void handleBinaryMessage(WebSocketSession session, BinaryMessage message) {
        receive(session, message.getPayload());
    }

    @Override
    protected void handleTextMessage(WebSocketSession session, TextMessage message) {
        receive(session, ByteBuffer.wrap(message.asBytes()));
    }

    @Override
    public void afterConnectionClosed(WebSocketSession session, CloseStatus status) {
        if (session.getAttributes().get(PEER) instanceof Peer peer) {
            forget(peer);
        }
    }

    /** Closes each socket once it has sent what it holds, and completes when all have. */
    CompletableFuture<Void> closeAll() {
        List<Peer> open = List.copyOf(peers);
        open.forEach(peer -> peer.socket.close());
        return CompletableFuture.allOf(open.stream().map(Peer::gone).toArray(CompletableFuture<?>[]::new));
    }

    void abortAll() {
        peers.forEach(peer -> peer.socket.abort());
    }

    private static void receive(WebSocketSession session, ByteBuffer bytes) {
        if (session.getAttributes().get(PEER) instanceof Peer peer) {
            peer.connection.receive(bytes);
        }
    }

    private void forget(Peer peer) {
        peer.connection.closed();
        peers.remove(peer);
        peer.gone.complete(null);
    }
}
