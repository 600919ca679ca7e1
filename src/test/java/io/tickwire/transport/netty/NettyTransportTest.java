package io.tickwire.transport.netty;

import io.tickwire.transport.RunningNode;
import io.tickwire.transport.TransportContract;
import java.net.URI;
import java.util.List;
import java.util.stream.Stream;

class NettyTransportTest extends TransportContract {
    @Override
    protected RunningNode start(String... properties) {
        return RunningNode.start(
                List.of(),
                Stream.concat(Stream.of("tickwire.netty.port=0"), Stream.of(properties))
                        .toArray(String[]::new));
    }

    @Override
    protected URI endpointOf(RunningNode server) {
        return server.listener("ws");
    }
}
