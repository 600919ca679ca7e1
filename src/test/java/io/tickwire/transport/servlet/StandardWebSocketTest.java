package io.tickwire.transport.servlet;

import io.tickwire.transport.RunningNode;
import io.tickwire.transport.WebSocketContract;
import java.net.URI;
import java.util.List;
import java.util.stream.Stream;

/** The container's own WebSockets, which serve when compression is on or the container is not Tomcat. */
class StandardWebSocketTest extends WebSocketContract {
    @Override
    protected RunningNode start(String... properties) {
        return RunningNode.start(
                List.of(),
                Stream.concat(Stream.of("tickwire.websocket.compression=true"), Stream.of(properties))
                        .toArray(String[]::new));
    }

    @Override
    protected URI endpointOf(RunningNode server) {
        return server.endpoint();
    }

    @Override
    protected boolean compresses() {
        return true;
    }
}
