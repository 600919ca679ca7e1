package io.tickwire.protocol.quic;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.tickwire.Internal;
import java.net.URI;
import java.util.Optional;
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

    private static final Pattern WELL_FORMED = Pattern.compile("[^\\s/@?#]+:[1-9]\\d{0,4}( [0-9a-f]{64})?");

    /** Reads what {@link #text} wrote, unchecked. */
    public static QuicAddress read(String text, String hostIfEmpty) {
        String[] words = text.split(" ", -1);
        int colon = words[0].lastIndexOf(':');
        String host = colon > 0 ? words[0].substring(0, colon) : hostIfEmpty;
        return new QuicAddress(
                bare(host), Integer.parseInt(words[0].substring(colon + 1)), words.length > 1 ? words[1] : null);
    }

    /** Reads an offer. Nothing if it is malformed, or cannot be dialled. */
    public static Optional<QuicAddress> parse(String text) {
        try {
            return Optional.of(text)
                    .filter(WELL_FORMED.asMatchPredicate())
                    .map(offer -> read(offer, ""))
                    .filter(address -> address.port <= 65535 && address.url().getHost() != null);
        } catch (IllegalArgumentException notAHost) {
            return Optional.empty();
        }
    }

    public static QuicAddress of(URI url) {
        return new QuicAddress(bare(url.getHost()), url.getPort(), url.getFragment());
    }

    /** As it is stored, and as it stands in a header. */
    public String text() {
        return authority() + (fingerprint == null ? "" : " " + fingerprint);
    }

    /** The form in which a client dials it. */
    public URI url() {
        return URI.create(TRANSPORT + "://" + authority() + (fingerprint == null ? "" : "#" + fingerprint));
    }

    private static String bare(String host) {
        return host.replaceAll("[\\[\\]]", "");
    }

    private String authority() {
        return (host.contains(":") && !host.startsWith("[") ? "[" + host + "]" : host) + ":" + port;
    }
}
