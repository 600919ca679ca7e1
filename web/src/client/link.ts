import { Announcer } from "./announcer.js";
import { Callbacks } from "./callbacks.js";
import { Dialer } from "./dialer.js";
import type { Match } from "./lobby.js";
import { Outgoing } from "./outgoing.js";
import { Pinger } from "./pinger.js";
import type { Settings } from "./settings.js";
import type { Counters } from "./stats.js";

/** What connects a room of either kind to its server and to the game's listeners. */
export class Link {
  readonly callbacks = new Callbacks();
  readonly outgoing = new Outgoing();
  readonly announcer = new Announcer(this.outgoing, this.callbacks);
  readonly pinger = new Pinger();
  readonly dialer: Dialer;

  constructor(
    settings: Settings,
    match: Match,
    heldSeatOnly: boolean,
    readonly stats: Counters,
    wake: () => void,
  ) {
    this.dialer = new Dialer(settings, match, heldSeatOnly, stats, wake);
  }
}
