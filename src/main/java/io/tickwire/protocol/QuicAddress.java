package io.tickwire.protocol;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.tickwire.Internal;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Where a node listens for QUIC.
 *
 * @param host an IPv6 address has no brackets. In a node's own record, empty stands for the host of its game URL
 * @param fingerprint the SHA-256, in lower-case hex, of the one certificate to accept. Without it the certificate must
 *     be trusted and be for this host
 */
@Internal
public record QuicAddress(
        String host,
        int port,

        @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable String fingerprint) {
    /** The scheme of its {@link #url}, and its key among a node's transports. */
    public static final String TRANSPORT = "quic";

    private static final Pattern TEXT = Pattern.compile("(\\S+):([1-9]\\d{0,4})(?: ([0-9a-f]{64}))?");

    /** Reads what {@link #text} writes. Nothing if it is malformed, or has no host. */
    public static Optional<QuicAddress> parse(String text) {
        Matcher parts = TEXT.matcher(text);
        if (!parts.matches()) {
            return Optional.empty();
        }
        int port = Integer.parseInt(parts.group(2));
        try {
            URI url = new URI(TRANSPORT, null, parts.group(1), port, null, null, parts.group(3));
            boolean onlyAHost = url.getHost() != null && url.getPort() == port && url.getUserInfo() == null;
            return onlyAHost && port <= 65535 ? Optional.of(of(url)) : Optional.empty();
        } catch (URISyntaxException notAHost) {
            return Optional.empty();
        }
    }

    public static QuicAddress of(URI url) {
        return new QuicAddress(url.getHost().replaceAll("^\\[|]$", ""), url.getPort(), url.getFragment());
    }

    /** As it is stored, and as it stands in a header. */
    public String text() {
        return authority() + (fingerprint == null ? "" : " " + fingerprint);
    }

    /** The form in which a client dials it. */
    public URI url() {
        return URI.create(TRANSPORT + "://" + authority() + (fingerprint == null ? "" : "#" + fingerprint));
    }

    private String authority() {
        return (host.contains(":") && !host.startsWith("[") ? "[" + host + "]" : host) + ":" + port;
    }
}
