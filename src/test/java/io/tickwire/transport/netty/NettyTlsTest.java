package io.tickwire.transport.netty;

import static org.assertj.core.api.Assertions.assertThat;

import io.tickwire.transport.Certificate;
import io.tickwire.transport.RawSocket;
import io.tickwire.transport.RunningNode;
import io.tickwire.transport.TlsContract;
import java.net.URI;
import java.util.stream.Stream;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLSocket;
import org.junit.jupiter.api.Test;
import org.springframework.boot.ssl.SslBundleRegistry;

/** On NIO, since {@link NettyTransportTest} takes epoll where there is one. */
class NettyTlsTest extends TlsContract {
    @Override
    protected Stream<String> transportProperties() {
        return Stream.of("tickwire.netty.port=0", "tickwire.netty.ssl-bundle=game", "tickwire.netty.epoll=false");
    }

    @Override
    protected URI endpointOf(RunningNode server) {
        return server.listener("wss");
    }

    @Test
    void epollCanBeSwitchedOff() {
        assertThat(node.bean(NettyTransport.class).usesEpoll()).isFalse();
    }

    @Test
    void aRenewedCertificateServesNewConnectionsAndOldOnesStay() throws Exception {
        Certificate renewed = Certificate.make(folder, "renewed");
        SSLContext trust = renewed.trust();
        SslBundleRegistry bundles = node.bean(SslBundleRegistry.class);
        try (RawSocket old = RawSocket.joined(endpointOf(node), node.open("still"), node.guest())) {
            bundles.updateBundle("game", renewed.bundle());

            try (SSLSocket fresh = (SSLSocket) trust.getSocketFactory()
                    .createSocket("127.0.0.1", endpointOf(node).getPort())) {
                assertThat(fresh.getSession().getPeerPrincipal().getName()).isEqualTo("CN=renewed");
            }
            old.send("DISCONNECT\nreceipt:bye\n\n\0");
            assertThat(old.skipTo("RECEIPT").headers()).containsEntry("receipt-id", "bye");
        } finally {
            bundles.updateBundle("game", certificate.bundle());
        }
    }
}
