/** A room and the way to it, as matchmaking answers or as your own back end has chosen. */
export interface Match {
  /** Stays the same when the room moves or is restored. */
  readonly roomId: string;
  /** The game endpoint of the room's node, `ws` or `wss`. */
  readonly url: string;
  /** The code to give to friends, for a private room. */
  readonly invite?: string;
}
