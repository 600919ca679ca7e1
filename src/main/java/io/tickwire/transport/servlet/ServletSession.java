package io.tickwire.transport.servlet;

import io.tickwire.protocol.websocket.WebSocketUpgrade;
import io.tickwire.server.connection.StompConnection;
import jakarta.websocket.Session;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.springframework.web.socket.BinaryMessage;
import org.springframework.web.socket.CloseStatus;
import org.springframework.web.socket.SubProtocolCapable;
import org.springframework.web.socket.TextMessage;
import org.springframework.web.socket.WebSocketSession;
import org.springframework.web.socket.adapter.NativeWebSocketSession;
import org.springframework.web.socket.handler.AbstractWebSocketHandler;

/** Joins one of the container's WebSocket sessions to a STOMP connection. */
final class ServletSession extends AbstractWebSocketHandler implements SubProtocolCapable {

    /** Allocated in full for each connection. A longer message arrives in parts, which the decoder joins. */
    private static final int RECEIVE_BUFFER = 2048;

    /** In milliseconds. Left alone, a close or a pong holds a thread for 20 s. Other containers ignore these. */
    private static final Map<String, Long> TOMCAT_TIMEOUTS = Map.of(
            "org.apache.tomcat.websocket.BLOCKING_SEND_TIMEOUT", 1_000L,
            "org.apache.tomcat.websocket.ABNORMAL_SESSION_CLOSE_SEND_TIMEOUT", 5L,
            "org.apache.tomcat.websocket.SESSION_CLOSE_TIMEOUT", 5_000L);

    private final Function<Session, StompConnection> accept;
    private final CompletableFuture<Void> gone;
    private volatile @Nullable StompConnection connection;

    /** It completes {@code gone} once the session has closed. */
    ServletSession(Function<Session, StompConnection> accept, CompletableFuture<Void> gone) {
        this.accept = accept;
        this.gone = gone;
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
        connection = accept.apply(container);
        if (!session.isOpen()) {
            end(); // Refused and closed already, before it had a connection to tell.
        }
    }

    @Override
    protected void handleBinaryMessage(WebSocketSession session, BinaryMessage message) {
        receive(message.getPayload());
    }

    @Override
    protected void handleTextMessage(WebSocketSession session, TextMessage message) {
        receive(ByteBuffer.wrap(message.asBytes()));
    }

    @Override
    public void afterConnectionClosed(WebSocketSession session, CloseStatus status) {
        end();
    }

    private void receive(ByteBuffer bytes) {
        if (connection != null) {
            connection.receive(bytes);
        }
    }

    private void end() {
        if (connection != null) {
            connection.closed();
        }
        gone.complete(null);
    }
}
