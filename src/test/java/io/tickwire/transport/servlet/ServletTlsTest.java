package io.tickwire.transport.servlet;

import io.tickwire.transport.RunningNode;
import io.tickwire.transport.TlsContract;
import java.net.URI;
import java.util.stream.Stream;

class ServletTlsTest extends TlsContract {
    @Override
    protected Stream<String> transportProperties() {
        return Stream.of("server.ssl.bundle=game");
    }

    @Override
    protected URI endpointOf(RunningNode server) {
        return server.url("wss", "/ws");
    }
}
