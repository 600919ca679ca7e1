package io.tickwire.client;

/** A guest's login. Whoever has the token is that player. */
public record Guest(String playerId, String token) {
    @Override
    public String toString() {
        return "Guest[playerId=" + playerId + "]";
    }
}
