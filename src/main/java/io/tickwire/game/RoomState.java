package io.tickwire.game;

/** Where a room is in its life. It moves between active and empty as players come and go. A later release may add states. */
public enum RoomState {
    /** No player has joined yet. */
    CREATED,
    /** At least one player has a seat, connected or not. */
    ACTIVE,
    /** All players have left. */
    EMPTY,
    /** It is persistent and empty, and only its save exists until it is needed. */
    SLEEPING,
    /** It admits nobody, and runs on for its closing time. */
    CLOSING,
    /** It is over. */
    CLOSED
}
