package io.tickwire.rest;

import io.tickwire.Internal;
import io.tickwire.protocol.RateLimit;
import java.lang.System.Logger.Level;
import java.util.List;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.springframework.web.cors.CorsConfiguration;

/** The other sites whose pages may open a game connection: the configured ones, and the cluster's own nodes. */
@Internal
public final class Origins {
    private static final System.Logger LOG = System.getLogger(Origins.class.getName());
    private static final Pattern PLAIN = Pattern.compile("[\\w.:/\\[\\]-]{1,300}");

    private final RateLimit warnings = new RateLimit(1.0 / 60, 5, System.nanoTime());
    private final CorsConfiguration configured = new CorsConfiguration();
    private final Supplier<List<String>> nodeUrls;

    public Origins(List<String> patterns, Supplier<List<String>> nodeUrls) {
        configured.setAllowedOriginPatterns(patterns);
        this.nodeUrls = nodeUrls;
    }

    /** Logs a refusal now and then, since a browser hides the cause from the page. */
    public boolean allow(String origin) {
        boolean allowed = configured.checkOrigin(origin) != null
                || nodeUrls.get().stream().map(Origins::originOf).anyMatch(origin::equalsIgnoreCase);
        if (!allowed && mayWarn()) {
            LOG.log(
                    Level.WARNING,
                    "A page from " + (PLAIN.matcher(origin).matches() ? origin : "a malformed origin")
                            + " was refused a game connection. If it is yours, add it to tickwire.allowed-origins");
        }
        return allowed;
    }

    private synchronized boolean mayWarn() {
        return warnings.tryTake(1, System.nanoTime());
    }

    /**
     * Whether a page comes from the machine that a request to another of its ports names as its host: from that port,
     * from the web server's, or from the standard one, where a proxy would be.
     */
    public static boolean isOwn(String origin, String host, int pagePort) {
        String page = origin.replaceFirst("^https?://", "");
        String name = host.replaceFirst(":\\d+$", "");
        return !page.equals(origin)
                && Stream.of(host, name, name + ":" + pagePort).anyMatch(page::equalsIgnoreCase);
    }

    /** A browser leaves out the scheme's own port. */
    private static String originOf(String url) {
        return url.replaceFirst("^(\\w+://[^/]+).*", "$1").replaceFirst("^(http://.*):80$|^(https://.*):443$", "$1$2");
    }
}
