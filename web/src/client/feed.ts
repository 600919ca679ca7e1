import { resyncBody, type ResyncCause } from "../protocol/client-message.js";
import { decodeBody, type ServerMessage } from "../protocol/server-message.js";
import type { Welcome } from "../protocol/welcome.js";
import { WireError } from "../schema/types.js";
import type { Link } from "./link.js";

/** Only a broken transport loses a request or its answer, so asking again is a last resort. */
const ASK_AGAIN_AFTER_MS = 10_000;

/** Acts on the server's messages, one at a time. Throws a Refusal or a WireError when the room is over. */
export abstract class Feed {
  private latestWelcome: Welcome | undefined;
  private askedAt = 0;

  /** The rest of a body, last first. */
  private unread: ServerMessage[] = [];

  constructor(protected readonly link: Link) {}

  abstract get isInStep(): boolean;

  get welcome(): Welcome {
    if (!this.latestWelcome) throw new Error("The room has not been joined yet");
    return this.latestWelcome;
  }

  /** When there is something to do even if nothing arrives. */
  get dueAt(): number {
    return this.link.dialer.isJoined && !this.isInStep ? this.askedAt + ASK_AGAIN_AFTER_MS : Infinity;
  }

  /** Returns false if there was nothing to do. */
  step(now: number): boolean {
    const message = this.unread.pop();
    if (!message) return this.read(now);
    if (message.kind !== "welcome") this.handle(message, now);
    else if (!this.link.dialer.isJoined) this.greet(message, now);
    return true;
  }

  protected abstract begin(welcome: Welcome): void;

  protected abstract handle(message: Exclude<ServerMessage, Welcome>, now: number): void;

  /** A body could not be read at all, and so may have held anything. */
  protected abstract lose(failure: WireError, now: number): void;

  protected askForWorld(cause: ResyncCause, now: number): void {
    this.link.stats.resyncs++;
    this.askedAt = now;
    this.link.dialer.connection?.send(resyncBody(cause));
  }

  private read(now: number): boolean {
    const { dialer } = this.link;
    const body = dialer.next(now);
    if (!body) {
      if (!this.isInStep && now >= this.dueAt) this.askForWorld("gap", now);
      return false;
    }
    try {
      this.unread = decodeBody(body).reverse();
    } catch (failure) {
      if (!(failure instanceof WireError) || !dialer.isJoined) throw failure;
      this.lose(failure, now);
    }
    return true;
  }

  private greet(welcome: Welcome, now: number): void {
    const { announcer, outgoing, pinger, dialer } = this.link;
    if (!dialer.admits(welcome, now)) {
      this.unread = [];
      return;
    }
    this.begin(welcome);
    announcer.bind(welcome.schema);
    outgoing.restart(welcome);
    pinger.restart();
    dialer.welcomed(welcome);
    this.latestWelcome = welcome;
  }
}
