package io.tickwire.protocol;

/** The codes of the refusals that Tickwire itself makes, over STOMP and HTTP alike. They never change. */
public final class Code {
    public static final String PROTOCOL = "protocol";
    public static final String UNAUTHORIZED = "unauthorized";
    public static final String INVALID = "invalid";
    public static final String RATE_LIMITED = "rate-limited";
    public static final String TIMEOUT = "timeout";
    public static final String BUSY = "busy";
    public static final String TOO_SLOW = "too-slow";
    public static final String MOVED = "moved";
    public static final String UNAVAILABLE = "unavailable";
    public static final String STORAGE_UNAVAILABLE = "storage-unavailable";
    public static final String INTERNAL_ERROR = "internal-error";

    public static final String NO_SUCH_TYPE = "no-such-type";
    public static final String NO_SUCH_ROOM = "no-such-room";
    public static final String NO_SUCH_INVITE = "no-such-invite";
    public static final String NO_SUCH_PLAYER = "no-such-player";
    public static final String NO_SUCH_NODE = "no-such-node";
    public static final String NO_SUCH_RECORDING = "no-such-recording";
    public static final String NO_QUEUE = "no-queue";
    public static final String ROOM_FULL = "room-full";
    public static final String ROOM_LOCKED = "room-locked";
    public static final String RECORDING_LIVE = "recording-live";
    public static final String SERVER_FULL = "server-full";
    public static final String SEAT_LOST = "seat-lost";

    public static final String NO_SUCH_COMMAND = "no-such-command";
    public static final String NO_SUCH_ENTITY = "no-such-entity";
    public static final String NOT_OWNER = "not-owner";
    public static final String SPECTATOR = "spectator";
    public static final String PAUSED = "paused";
    public static final String OUTCOME_UNKNOWN = "outcome-unknown";

    private Code() {}
}
