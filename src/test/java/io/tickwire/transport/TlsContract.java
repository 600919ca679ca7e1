package io.tickwire.transport;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import javax.net.ssl.SSLContext;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.io.TempDir;

/** The same over TLS. The clients trust the certificate through the JVM's default, which is put back afterwards. */
public abstract class TlsContract extends WebSocketContract {
    /** The tests run without the optimising compiler, and then AES takes four times as long. */
    private static final String CIPHER = "spring.ssl.bundle.jks.game.options.ciphers=TLS_CHACHA20_POLY1305_SHA256";

    @TempDir
    protected static Path folder;

    protected Certificate certificate;
    private SSLContext usual;

    /** The properties that make the transport use the bundle "game". */
    protected abstract Stream<String> transportProperties();

    @Override
    protected RunningNode start(String... properties) throws Exception {
        if (certificate == null) {
            certificate = Certificate.make(folder, "first");
            usual = SSLContext.getDefault();
            SSLContext.setDefault(certificate.trust());
        }
        return RunningNode.start(
                List.of(),
                Stream.of(certificate.properties(), Stream.of(CIPHER), transportProperties(), Stream.of(properties))
                        .flatMap(some -> some)
                        .toArray(String[]::new));
    }

    @AfterAll
    void trustAsUsual() {
        SSLContext.setDefault(usual);
    }
}
