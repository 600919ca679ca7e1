/**
 * Why a component left the replica. Its entity was `destroyed`, or `hidden` from this client and may come back; or it
 * was `removed` from an entity that stays; or it is `unknown`, because its entity went while the client was out of step.
 * The entities of a room from which the player is transferred are `hidden`.
 */
export type Exit = "destroyed" | "hidden" | "removed" | "unknown";
