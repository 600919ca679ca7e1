package io.tickwire.transport.netty;

import io.netty.handler.ssl.SslHandler;
import java.util.Optional;
import java.util.concurrent.Executor;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLEngine;
import org.springframework.boot.ssl.SslBundle;
import org.springframework.boot.ssl.SslOptions;

/** An SSL bundle as it was at one time. */
record Tls(SSLContext context, SslOptions options) {
    static Tls of(SslBundle bundle) {
        return new Tls(bundle.createSslContext(), bundle.getOptions());
    }

    /** The executor does the arithmetic of the handshake, which would hold up an event loop for milliseconds. */
    SslHandler newHandler(Executor handshakes) {
        SSLEngine engine = context.createSSLEngine();
        engine.setUseClientMode(false);
        Optional.ofNullable(options.getCiphers()).ifPresent(engine::setEnabledCipherSuites);
        Optional.ofNullable(options.getEnabledProtocols()).ifPresent(engine::setEnabledProtocols);
        SslHandler handler = new SslHandler(engine, handshakes);
        handler.setHandshakeTimeoutMillis(0); // The deadline of the upgrade covers it.
        return handler;
    }
}
