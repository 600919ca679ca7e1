package io.tickwire.transport.servlet;

import static io.tickwire.transport.RunningNode.until;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import io.tickwire.protocol.Code;
import io.tickwire.server.StompEndpoint;
import io.tickwire.transport.RawSocket;
import io.tickwire.transport.RunningNode;
import io.tickwire.transport.TransportContract;
import java.net.URI;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;

class ServletTransportTest extends TransportContract {
    @Override
    protected RunningNode start(String... properties) {
        return RunningNode.start(List.of(), properties);
    }

    @Override
    protected URI endpointOf(RunningNode server) {
        return server.endpoint();
    }

    @Test
    void theEndpointFollowsItsSettings() throws Exception {
        try (RunningNode server = start(
                "tickwire.websocket.path=/play/live",
                "tickwire.websocket.compression=true",
                "tickwire.limits.connections=1",
                "tickwire.timeouts.stall=1s")) {
            URI url = server.url("ws", "/play/live");
            StompEndpoint endpoint = server.bean(StompEndpoint.class);
            try (RawSocket offer = new RawSocket(url, "Sec-WebSocket-Extensions: permessage-deflate")) {
                assertThat(offer.handshake()).contains("permessage-deflate");
                until(() -> endpoint.connectionCount() == 1);
                try (RawSocket tooMany = new RawSocket(url)) {
                    assertEndsWith(tooMany, Code.SERVER_FULL, "limit of 1");
                }
            }
            until(() -> endpoint.connectionCount() == 0);

            try (RawSocket stalled = RawSocket.joined(url, server.open("flood"), server.guest())) {
                until(() -> endpoint.connectionCount() == 0);
                // Still without a byte read: the socket itself must go, and its buffers with it.
                assertThatIOException().isThrownBy(() -> {
                    for (int i = 0; i < 3000; i++) {
                        stalled.send("\n");
                        LockSupport.parkNanos(5_000_000);
                    }
                });
            }
        }
    }
}
