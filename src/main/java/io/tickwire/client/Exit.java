package io.tickwire.client;

/** Why a component is no longer in a replica. */
public enum Exit {
    /** Its entity was destroyed. */
    DESTROYED,
    /** Its entity left this client's view, and may come back; or the player was transferred to another room. */
    HIDDEN,
    /** Its entity is still there, but the component was removed or is no longer this client's to see. */
    REMOVED,
    /** Its entity went while the client was out of step, and a FullState does not say how. */
    UNKNOWN
}
