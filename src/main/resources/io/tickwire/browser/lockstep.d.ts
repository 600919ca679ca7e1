/** A game's rules, as the build compiles them from its Java. Pass them to `joinLockstep`; do not write them by hand. */
export interface LockstepRules {
  /** Of the room type. */
  readonly name: string;
  /** It must be the server's. */
  readonly tickRate: number;
  /** Of the record types, unsigned. It must be the server's. */
  readonly hash: number;
}
