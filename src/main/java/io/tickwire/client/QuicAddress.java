package io.tickwire.client;

import java.net.URI;
import java.net.URISyntaxException;
import java.util.Optional;

/**
 * A node's QUIC listener.
 *
 * @param fingerprint the SHA-256, in lower-case hex, of the one certificate to accept. Without it the certificate must
 *     be trusted and be for this host
 */
public record QuicAddress(String host, int port, Optional<String> fingerprint) {
    static final String SCHEME = "quic";

    /** Throws an {@link IllegalArgumentException} that names the part which is malformed. */
    public QuicAddress {
        if (port < 1 || port > 65535) {
            throw new IllegalArgumentException("A QUIC port is from 1 to 65535, not " + port);
        } else if (!fingerprint.stream().allMatch(hex -> hex.matches("[0-9a-f]{64}"))) {
            throw new IllegalArgumentException("A fingerprint is 64 lower-case hex digits");
        }
        host = url(host, port, fingerprint).getHost().replaceAll("^\\[|]$", "");
    }

    /** From {@code host:port}, and a fingerprint after a space if there is one. Nothing if it is malformed. */
    static Optional<QuicAddress> parse(String text) {
        String[] words = text.split(" ", 2);
        int colon = words[0].lastIndexOf(':');
        try {
            return Optional.of(new QuicAddress(
                    words[0].substring(0, Math.max(0, colon)),
                    Integer.parseInt(words[0].substring(colon + 1)),
                    words.length == 2 ? Optional.of(words[1]) : Optional.empty()));
        } catch (IllegalArgumentException malformed) {
            return Optional.empty();
        }
    }

    static QuicAddress of(URI url) {
        return new QuicAddress(url.getHost(), url.getPort(), Optional.ofNullable(url.getFragment()));
    }

    /** What {@link #parse} reads. */
    String text() {
        return url().getAuthority() + fingerprint.map(hex -> " " + hex).orElse("");
    }

    /** The form in which it passes through a {@link Transport}. */
    URI url() {
        return url(host, port, fingerprint);
    }

    private static URI url(String host, int port, Optional<String> fingerprint) {
        try {
            URI url = new URI(SCHEME, null, host, port, null, null, fingerprint.orElse(null));
            if (url.getHost() == null || url.getPort() != port || url.getUserInfo() != null) {
                throw new URISyntaxException(host, "It is more than a host");
            }
            return url;
        } catch (URISyntaxException e) {
            throw new IllegalArgumentException("A QUIC host is a name or an IP address", e);
        }
    }
}
