package io.tickwire.transport.servlet;

import io.tickwire.transport.RunningNode;
import io.tickwire.transport.WebSocketContract;
import java.net.URI;
import java.util.List;

class ServletTransportTest extends WebSocketContract {
    @Override
    protected RunningNode start(String... properties) {
        return RunningNode.start(List.of(), properties);
    }

    @Override
    protected URI endpointOf(RunningNode server) {
        return server.endpoint();
    }
}
