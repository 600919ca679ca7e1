/**
 * Why a component left the replica. Its entity was `destroyed`, or `hidden` from this client and may come back; or it
 * was `removed` from an entity that stays; or it is `unknown`, because its entity went while the client was out of step.
 */
export type Exit = "destroyed" | "hidden" | "removed" | "unknown";
