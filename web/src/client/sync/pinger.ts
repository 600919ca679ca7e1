import { pingBody } from "../../protocol/client-message.js";
import type { Pong } from "../../protocol/server-message.js";
import type { StompSession } from "../connection/stomp-session.js";

const INTERVAL_MS = 1000;
const SAMPLES = 5;

/** Measures the round trip, once somebody wants to know it. */
export class Pinger {
  dueAt = Infinity;

  /** The median of the last few, in milliseconds, which a stall leaves alone. */
  roundTrip = 0;
  private samples: number[] = [];

  get isMeasured(): boolean {
    return this.samples.length > 0;
  }

  /** Returns false if it had started already. */
  start(): boolean {
    if (this.dueAt !== Infinity) return false;
    this.dueAt = 0;
    return true;
  }

  /** A new connection may take another route. */
  restart(): void {
    if (this.dueAt !== Infinity) this.dueAt = 0;
    this.samples = [];
  }

  flush(connection: StompSession, now: number): void {
    if (now < this.dueAt) return;
    this.dueAt = now + INTERVAL_MS;
    connection.send(pingBody(Math.floor(now * 1000)));
  }

  answered({ token, heldMicros }: Pong, now: number): void {
    this.samples = [Math.max(0, now - (token + heldMicros) / 1000), ...this.samples].slice(0, SAMPLES);
    this.roundTrip = [...this.samples].sort((a, b) => a - b)[(this.samples.length - 1) >> 1];
  }
}
