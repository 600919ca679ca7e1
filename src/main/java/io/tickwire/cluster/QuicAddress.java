package io.tickwire.cluster;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.tickwire.Internal;
import org.jspecify.annotations.Nullable;

/**
 * Where a node listens for QUIC.
 *
 * @param host empty for that of the node's game URL; an IPv6 address has no brackets
 * @param fingerprint of a generated certificate, which no authority vouches for
 */
@Internal
public record QuicAddress(
        String host,
        int port,

        @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable String fingerprint) {
    /** Its key in {@link Node.Address#transports}. */
    public static final String TRANSPORT = "quic";

    static QuicAddress parse(String text, String gameUrl) {
        String[] words = text.split(" ", -1);
        int colon = words[0].lastIndexOf(':');
        String host = colon > 0
                ? words[0].substring(0, colon)
                : gameUrl.replaceFirst("^\\w+://([^/]+).*", "$1").replaceFirst(":\\d+$", "");
        return new QuicAddress(
                host.replaceAll("[\\[\\]]", ""),
                Integer.parseInt(words[0].substring(colon + 1)),
                words.length > 1 ? words[1] : null);
    }

    /** As it is stored, and as it stands in a header. */
    public String text() {
        return (host.contains(":") ? "[" + host + "]" : host) + ":" + port
                + (fingerprint == null ? "" : " " + fingerprint);
    }
}
