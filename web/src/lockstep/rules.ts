/** A game's rules, as the build compiles them from its Java. Pass them to `joinLockstep`; do not write them by hand. */
export interface LockstepRules {
  /** Of the room type. */
  readonly name: string;
  /** It must be the server's. */
  readonly tickRate: number;
  /** Of the record types, unsigned. It must be the server's. */
  readonly hash: number;
}

/** One frame in a lockstep client's log. It reads as the admin API's does, so the two can be laid side by side. */
export interface LoggedFrame {
  /** The world's tick at the end of the frame. */
  readonly tick: number;
  /** The inputs that changed, joins, leaves and so on, as text for people. */
  readonly ops: readonly string[];
  /** 32 bits, unsigned. Present once the frame is confirmed. */
  readonly checksum?: number;
  /** What the game wrote with `world.log`. */
  readonly lines: readonly string[];
}
