package io.tickwire.rest;

import io.tickwire.Internal;
import jakarta.servlet.http.HttpServletRequest;
import java.net.URI;
import org.jspecify.annotations.Nullable;
import org.springframework.web.servlet.support.ServletUriComponentsBuilder;

/** Works out the {@code ws(s)://} address that clients are sent to. */
@Internal
public final class GameAddress {
    private final String path;
    private final @Nullable String fixed;

    /** The public URL is the server's, or the endpoint's own if it is {@code ws(s)://} with a path. */
    public GameAddress(@Nullable URI publicUrl, String path) {
        this.path = path;
        fixed = publicUrl == null ? null : of(publicUrl, path);
    }

    public static String of(URI publicUrl, String path) {
        String url = publicUrl.toString().replaceFirst("/+$", "");
        boolean whole = url.endsWith(path) && URI.create(url).getPath().endsWith(path);
        return toWebSocket(whole || url.matches("(?i)wss?://[^/]+/.+") ? url : url + path);
    }

    String seenBy(HttpServletRequest request) {
        return fixed != null
                ? fixed
                : toWebSocket(ServletUriComponentsBuilder.fromServletMapping(request)
                                .build()
                                .toUriString()
                        + path);
    }

    private static String toWebSocket(String url) {
        return url.replaceFirst("(?i)^(http|ws)s:", "wss:").replaceFirst("(?i)^(http|ws):", "ws:");
    }
}
