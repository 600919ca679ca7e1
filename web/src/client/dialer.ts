import { Refusal } from "../protocol/refusal.js";
import type { Match } from "./lobby.js";
import type { Settings, Stats } from "./settings.js";
import { StompSession } from "./stomp-session.js";

const FIRST_DELAY_MS = 100;
const LONGEST_DELAY_MS = 5000;
const GIVE_UP_AFTER_MS = 10 * 60_000;
const JOIN_TIMEOUT_MS = 30_000;
const PASSING = ["disconnected", "timeout", "busy", "too-slow", "rate-limited", "server-full", "internal-error"];

/** Keeps a client connected to its room: after a drop it dials again, until that is hopeless. */
export class Dialer {
  connection: StompSession | undefined;

  /** Whether the first FullState of this connection has been applied. */
  isJoined = false;
  hasEverJoined = false;

  /** The server's number for this session; 0 asks for a held seat, and none for any. */
  session: number | undefined;

  private dialedAt = 0;
  private droppedAt = 0;
  private redialAt = 0;
  private delay = FIRST_DELAY_MS;

  constructor(
    private readonly settings: Settings,
    private readonly match: Match,
    heldSeatOnly: boolean,
    private readonly stats: Stats,
    private readonly wake: () => void,
  ) {
    this.session = heldSeatOnly ? 0 : undefined;
  }

  /** When `next` has something to do even if nothing arrives. */
  get dueAt(): number {
    if (!this.connection) return this.redialAt;
    return this.isJoined ? Infinity : this.dialedAt + JOIN_TIMEOUT_MS;
  }

  joined(): void {
    if (this.hasEverJoined) this.stats.reconnects++;
    this.isJoined = this.hasEverJoined = true;
    this.delay = FIRST_DELAY_MS;
  }

  /** The next body, if there is one for now. Throws a Refusal when there never will be. */
  next(now: number): Uint8Array | undefined {
    if (!this.connection && now >= this.redialAt) {
      this.dialedAt = now;
      this.connection = new StompSession(this.settings, this.match, this.session, this.stats, this.wake);
    }
    try {
      const body = this.connection?.next();
      if (!body && now >= this.dueAt) throw new Refusal("timeout", "The room did not answer in time");
      return body;
    } catch (failure) {
      if (this.isJoined) this.droppedAt = now;
      this.hangUp();
      const passing = failure instanceof Refusal && PASSING.includes(failure.code);
      if (!passing || !this.hasEverJoined || now - this.droppedAt > GIVE_UP_AFTER_MS) throw failure;
      // Jitter keeps the clients of a server that restarts from all coming back at once.
      this.redialAt = now + this.delay * (0.5 + this.settings.random() / 2);
      this.delay = Math.min(2 * this.delay, LONGEST_DELAY_MS);
      return undefined;
    }
  }

  hangUp(): void {
    const connection = this.connection;
    this.connection = undefined;
    this.isJoined = false;
    connection?.close();
  }
}
