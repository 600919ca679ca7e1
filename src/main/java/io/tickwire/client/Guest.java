package io.tickwire.client;

/** A guest's login. */
public sealed interface Guest permits GuestLogin {
    /** The id by which the game and the admin API know this player. */
    String playerId();

    /** The latest, since the client renews it. Whoever has it is this player. {@code toString} leaves it out. */
    String token();
}
