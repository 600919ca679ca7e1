package io.tickwire.client;

/** A guest's login. */
public sealed interface Guest permits Lobby.Login {
    /** The id by which the game and the admin API know this player. */
    String playerId();

    /** Whoever has it is this player. {@code toString} leaves it out. */
    String token();
}
