import type { Match } from "../../protocol/match.js";
import type { Counters, ClientSettings } from "../connection/client-settings.js";
import { Reconnector } from "../connection/reconnector.js";
import { CallbackQueue } from "./callback-queue.js";
import { EventDispatcher } from "./event-dispatcher.js";
import { OutgoingMessages } from "./outgoing-messages.js";
import { Pinger } from "./pinger.js";

/** What connects a room of either kind to its server and to the game's listeners. */
export class ClientContext {
  readonly callbacks = new CallbackQueue();
  readonly outgoing = new OutgoingMessages();
  readonly dispatcher = new EventDispatcher(this.outgoing, this.callbacks);
  readonly pinger = new Pinger();
  readonly reconnector: Reconnector;

  constructor(
    settings: ClientSettings,
    match: Match,
    heldSeatOnly: boolean,
    readonly stats: Counters,
    wake: () => void,
  ) {
    this.reconnector = new Reconnector(settings, match, heldSeatOnly, stats, wake);
  }
}
