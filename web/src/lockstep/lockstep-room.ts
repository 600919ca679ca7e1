import type { EntityView } from "../client/entity-view.js";
import type { Match } from "../client/lobby.js";
import { JoinedRoom } from "../client/joined-room.js";
import type { Settings } from "../client/settings.js";
import type { Stats } from "../client/stats.js";
import type { Entity, Fields, TypeRef } from "../schema/types.js";
import type { CompiledRules } from "./session.js";
import { LockstepFeed } from "./lockstep-feed.js";
import type { LockstepRules, LoggedFrame } from "./rules.js";

/** How far a lockstep client runs ahead of the server. */
export interface LockstepOptions {
  /** How many frames later the player sees their own input, for fewer rollbacks. From 0, the default, to 30. */
  readonly inputDelay?: number;
  /** How many frames it may run ahead of the confirmed ones, up to 60. The default is 8; 0 is pure lockstep. */
  readonly window?: number;
}

/** The figures of a lockstep room. Its `corrections` are its rollbacks. */
export interface LockstepStats extends Stats {
  /** How often a confirmed frame proved a guess wrong. */
  readonly rollbacks: number;
  /** How many frames have been simulated again. */
  readonly resimulated: number;
  /** How often the server has found this client's world to differ from its own. */
  readonly desyncs: number;
}

/** @internal */
export function checkOptions({ inputDelay = 0, window = 8 }: LockstepOptions): Required<LockstepOptions> {
  return { inputDelay: frames("inputDelay", inputDelay, 30), window: frames("window", window, 60) };
}

function frames(name: string, value: number, most: number): number {
  if (Number.isInteger(value) && value >= 0 && value <= most) return value;
  throw new RangeError(`${name} must be a whole number of frames from 0 to ${most}, not ${value}`);
}

/**
 * A client's seat in a lockstep room, and its own simulation of the match. Listeners run between
 * steps of the simulation.
 */
export class LockstepRoom extends JoinedRoom {
  /** A live view. */
  declare readonly stats: LockstepStats;

  /** @internal */
  protected readonly feed: LockstepFeed;
  /** @internal */
  protected readonly timing: LockstepFeed;

  private constructor(
    settings: Settings,
    match: Match,
    heldSeatOnly: boolean,
    rules: LockstepRules,
    options: Required<LockstepOptions>,
  ) {
    super(settings, match, heldSeatOnly);
    const feed =
      (this.timing =
      this.feed =
        new LockstepFeed(this.link, rules as CompiledRules, options, settings.components));
    Object.defineProperties(this.stats, {
      rollbacks: { enumerable: true, get: () => feed.corrections },
      resimulated: { enumerable: true, get: () => feed.resimulated },
      desyncs: { enumerable: true, get: () => feed.desyncs },
    });
  }

  /** @internal */
  static enter(
    settings: Settings,
    match: Match,
    heldSeatOnly: boolean,
    rules: LockstepRules,
    options: Required<LockstepOptions>,
  ): Promise<LockstepRoom> {
    return new LockstepRoom(settings, match, heldSeatOnly, rules, options).open();
  }

  /** The predicted world, at `tick`. The player's own entity may come only with the first frame. */
  get world(): EntityView {
    return this.feed.predicted.view;
  }

  /** The world at `confirmedTick`, which no rollback changes. */
  get confirmedWorld(): EntityView {
    return this.feed.confirmed.view;
  }

  /** The last frame that has been simulated, whether predicted or confirmed. */
  get tick(): number {
    return this.feed.session.tick();
  }

  /** The last of the server's frames that has been simulated. */
  get confirmedTick(): number {
    return this.feed.session.confirmedTick();
  }

  /** Whether prediction waits at the end of its window. Input is still sent meanwhile. */
  get isStalled(): boolean {
    return this.feed.session.stalled();
  }

  /** Simulates up to the present, and returns `world`. */
  frame(): EntityView {
    this.advance();
    this.flush();
    return this.world;
  }

  /** Hears of each event as early as it is known. A rollback does not repeat it, and cannot take it back. */
  onEvent<T = Fields>(type: TypeRef<T>, listener: (entity: Entity, event: T) => void): () => void {
    return this.feed.listen(false, type, listener);
  }

  /** Hears of each event of a confirmed frame, except in frames that a repair or a resume skips. */
  onConfirmedEvent<T = Fields>(type: TypeRef<T>, listener: (entity: Entity, event: T) => void): () => void {
    return this.feed.listen(true, type, listener);
  }

  /** The last 600 frames, oldest first. One that was simulated again is there once. */
  log(): LoggedFrame[] {
    return this.feed.session.log();
  }

  /** Changes this client's world behind the server's back, to show or to test a desync and its repair. */
  forceDesync(): void {
    this.feed.forceDesync();
  }
}
