package io.tickwire.protocol.websocket;

import io.tickwire.Internal;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The answer to a request for a WebSocket (RFC 6455, 4.2). It agrees to STOMP 1.2 and to no extension. */
@Internal
public record WebSocketUpgrade(int status, Map<String, String> headers) {
    public static final String SUBPROTOCOL = "v12.stomp";

    private static final String KEY_SUFFIX = "258EAFA5-E914-47DA-95CA-C5AB0DC85B11";
    private static final Pattern KEY = Pattern.compile("[A-Za-z0-9+/]{22}==");

    /** @param request gives all the values of a header */
    public static WebSocketUpgrade answer(String method, Function<String, List<String>> request) {
        List<String> keys = request.apply("Sec-WebSocket-Key");
        if (!method.equals("GET")) {
            return new WebSocketUpgrade(405, Map.of("Allow", "GET"));
        } else if (!lists(request.apply("Upgrade"), "websocket")
                || !lists(request.apply("Connection"), "upgrade")
                || keys.size() != 1
                || !KEY.matcher(keys.get(0)).matches()) {
            return new WebSocketUpgrade(400, Map.of());
        } else if (!lists(request.apply("Sec-WebSocket-Version"), "13")) {
            return new WebSocketUpgrade(426, Map.of("Sec-WebSocket-Version", "13"));
        }
        Map<String, String> headers = new LinkedHashMap<>();
        headers.put("Upgrade", "websocket");
        headers.put("Connection", "upgrade");
        headers.put("Sec-WebSocket-Accept", proof(keys.get(0)));
        if (lists(request.apply("Sec-WebSocket-Protocol"), SUBPROTOCOL)) {
            headers.put("Sec-WebSocket-Protocol", SUBPROTOCOL);
        }
        return new WebSocketUpgrade(101, headers);
    }

    public boolean isAccepted() {
        return status == 101;
    }

    private static boolean lists(List<String> values, String token) {
        return values.stream()
                .flatMap(value -> Stream.of(value.split(",", -1)))
                .anyMatch(item -> item.strip().equalsIgnoreCase(token));
    }

    private static String proof(String key) {
        try {
            byte[] text = (key + KEY_SUFFIX).getBytes(StandardCharsets.US_ASCII);
            return Base64.getEncoder()
                    .encodeToString(MessageDigest.getInstance("SHA-1").digest(text));
        } catch (NoSuchAlgorithmException missing) {
            throw new IllegalStateException("WebSocket handshakes need SHA-1", missing);
        }
    }
}
