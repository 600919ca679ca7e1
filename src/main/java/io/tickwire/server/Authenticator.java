package io.tickwire.server;

import io.tickwire.game.Identity;

/** Says whose a token is. Declare one as a bean to use your own accounts in place of guest tokens and JWTs. */
@FunctionalInterface
public interface Authenticator {
    /**
     * Called for each HTTP request and each connection, on its thread.
     *
     * @throws Refusal if the token is no good; the player gets its message, with the code {@code unauthorized}
     */
    Identity authenticate(String token);
}
