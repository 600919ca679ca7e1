package io.tickwire.client.connection;

import java.net.URI;
import java.net.URISyntaxException;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.Optional;

/** The nodes that may know where a room is, with the one that was tried longest ago first. */
final class NodeAddresses {
    private static final int MOST_OFFERED = 8;
    private static final int MOST_KEPT = 16;

    private final Deque<URI> others = new ArrayDeque<>();
    private URI current;

    NodeAddresses(URI first) {
        current = first;
    }

    URI current() {
        return current;
    }

    boolean hasOthers() {
        return !others.isEmpty();
    }

    void turn() {
        if (hasOthers()) {
            goTo(others.element());
        }
    }

    /** Returns false, and stays, if the token must not be sent there. */
    boolean follow(String url) {
        Optional<URI> target = safe(url);
        target.ifPresent(this::goTo);
        return target.isPresent();
    }

    /** Makes it the next in turn. */
    void prefer(String url) {
        safe(url).filter(target -> !target.equals(current)).ifPresent(target -> {
            others.remove(target);
            others.addFirst(target);
            if (others.size() > MOST_KEPT) {
                others.removeLast();
            }
        });
    }

    /** Known ones keep their place, or two nodes that name each other first would keep a third from its turn. */
    void learn(String nodes) {
        List<String> offered =
                Arrays.stream(nodes.split(" ", -1)).limit(MOST_OFFERED).toList();
        for (int i = offered.size() - 1; i >= 0; i--) {
            safe(offered.get(i)).filter(url -> !others.contains(url)).ifPresent(url -> prefer(url.toString()));
        }
    }

    void forgetOthers() {
        others.clear();
    }

    private void goTo(URI target) {
        if (!target.equals(current)) {
            others.remove(target);
            if (others.size() == MOST_KEPT) {
                others.removeLast();
            }
            others.addLast(current);
            current = target;
        }
    }

    private Optional<URI> safe(String text) {
        try {
            URI url = new URI(text);
            boolean allowed = "wss".equalsIgnoreCase(url.getScheme())
                    || ("ws".equalsIgnoreCase(url.getScheme()) && !"wss".equalsIgnoreCase(current.getScheme()));
            return allowed && url.getHost() != null && url.getFragment() == null ? Optional.of(url) : Optional.empty();
        } catch (URISyntaxException notAUrl) {
            return Optional.empty();
        }
    }
}
