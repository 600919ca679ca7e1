import type { Netcode } from "../netcode/netcode.js";
import { resyncBody, type ResyncCause } from "../protocol/client-message.js";
import { Refusal } from "../protocol/refusal.js";
import { decodeBody, type ServerMessage } from "../protocol/server-message.js";
import type { Welcome } from "../protocol/welcome.js";
import { Replica, type Outcome } from "../replica/replica.js";
import { WireError } from "../schema/types.js";
import type { Announcer } from "./announcer.js";
import type { Dialer } from "./dialer.js";
import type { Mirror } from "./mirror.js";
import type { Outgoing } from "./outgoing.js";
import type { Pinger } from "./pinger.js";
import type { Stats } from "./settings.js";

/** Only a broken transport loses a request or its answer, so asking again is a last resort. */
const ASK_AGAIN_AFTER_MS = 10_000;
const MAX_HELD = 100_000;

/** Acts on the server's messages, one at a time. Throws a Refusal or a WireError when the room is over. */
export class Incoming {
  revision = 0;
  tick = 0;
  private latestWelcome: Welcome | undefined;
  private replica: Replica | undefined;
  private askedAt = 0;

  /** The rest of a body, last first. */
  private unread: ServerMessage[] = [];

  /** Events and answers that came while the replica was out of step, and so are ahead of their state. */
  private held: (() => void)[] = [];
  private released = 0;

  constructor(
    private readonly dialer: Dialer,
    private readonly mirror: Mirror,
    private readonly outgoing: Outgoing,
    private readonly announcer: Announcer,
    private readonly pinger: Pinger,
    private readonly netcode: Netcode,
    private readonly stats: Stats,
  ) {}

  get welcome(): Welcome {
    if (!this.latestWelcome) throw new Error("The room has not been joined yet");
    return this.latestWelcome;
  }

  get isInStep(): boolean {
    return this.replica?.inStep ?? false;
  }

  /** When `step` has something to do even if nothing arrives. */
  get dueAt(): number {
    return this.dialer.isJoined && !this.isInStep ? this.askedAt + ASK_AGAIN_AFTER_MS : Infinity;
  }

  /** Returns false if there was nothing to do. */
  step(now: number): boolean {
    if (this.isInStep && this.release()) return true;
    const message = this.unread.pop();
    if (!message) return this.read(now);
    this.handle(message, now);
    return true;
  }

  private release(): boolean {
    const announce = this.held[this.released];
    if (!announce) return false;
    if (++this.released === this.held.length) {
      this.held = [];
      this.released = 0;
    }
    announce();
    return true;
  }

  private read(now: number): boolean {
    const body = this.dialer.next(now);
    if (!body) {
      if (now >= this.dueAt) this.askForFullState("gap", now);
      return false;
    }
    try {
      this.unread = decodeBody(body).reverse();
    } catch (failure) {
      if (!(failure instanceof WireError) || !this.replica || !this.dialer.isJoined) throw failure;
      this.follow(this.replica, this.replica.acceptUnreadable(failure.message), now);
    }
    return true;
  }

  private handle(message: ServerMessage, now: number): void {
    if (message.kind === "closed") {
      while (this.release());
      throw new Refusal(message.code, message.message);
    } else if (message.kind === "welcome") {
      if (!this.dialer.isJoined) this.begin(message);
    } else if (!this.replica) {
      throw new WireError("the server did not begin with a Welcome");
    } else if (message.kind === "diff" || message.kind === "fullState" || message.kind === "checksum") {
      this.follow(this.replica, this.replica.accept(message), now);
    } else if (message.kind === "pong") {
      this.pinger.answered(message, now);
      this.netcode.heard(message.tick, now);
    } else if (message.kind === "tick") {
      this.netcode.heard(message.tick, now);
      if (this.isInStep) this.netcode.ticked(message, now);
    } else if (message.kind === "killCam") {
      this.netcode.killCam(message);
    } else if (this.held.length < MAX_HELD) {
      this.held.push(this.announcer.prepare(message));
    } else {
      throw new WireError("the server sends events but no FullState");
    }
  }

  private begin(welcome: Welcome): void {
    this.announcer.bind(welcome.schema);
    this.outgoing.restart(welcome);
    this.pinger.restart();
    this.dialer.session = welcome.session;
    this.latestWelcome = welcome;
    this.replica = new Replica(welcome.schema, this.mirror);
  }

  private follow(replica: Replica, outcome: Outcome, now: number): void {
    if (outcome.kind === "applied") {
      this.revision = replica.revision;
      this.tick = replica.tick;
      this.netcode.applied(this.welcome, replica.tick);
      if (!this.dialer.isJoined) this.dialer.joined();
    } else if (outcome.kind === "resync") {
      if (outcome.cause === "checksum") this.stats.checksumFailures++;
      this.askForFullState(outcome.cause, now);
    } else if (outcome.kind === "broken") {
      throw new WireError(outcome.detail);
    }
  }

  private askForFullState(cause: ResyncCause, now: number): void {
    this.stats.resyncs++;
    this.askedAt = now;
    this.dialer.connection?.send(resyncBody(cause));
  }
}
