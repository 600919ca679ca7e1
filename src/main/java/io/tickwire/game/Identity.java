package io.tickwire.game;

import java.util.Map;

/**
 * Who a token belongs to. Except in lockstep, it is also a server-only component on that player's entity.
 *
 * @param id the same in every room and on every connection
 * @param name chosen by the player, so treat it as untrusted text
 * @param claims the JWT claims that the server is set to pass on; empty for a guest
 */
public record Identity(String id, String name, Map<String, String> claims) {
    /** Copies the claims. */
    public Identity {
        claims = Map.copyOf(claims);
    }

    /** One with no claims. */
    public Identity(String id, String name) {
        this(id, name, Map.of());
    }
}
