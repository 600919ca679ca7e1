import { pingBody } from "../protocol/client-message.js";
import type { Pong } from "../protocol/server-message.js";
import type { Stats } from "./settings.js";
import type { StompSession } from "./stomp-session.js";

const INTERVAL_MS = 1000;
const SMOOTHING = 1 / 8;

/** Measures the round trip. */
export class Pinger {
  dueAt = 0;
  private measured = false;

  constructor(private readonly stats: Stats) {}

  flush(connection: StompSession, now: number): void {
    if (now < this.dueAt) return;
    this.dueAt = now + INTERVAL_MS;
    connection.send(pingBody(Math.floor(now * 1000)));
  }

  answered({ token, heldMicros }: Pong, now: number): void {
    const sample = Math.max(0, now - (token + heldMicros) / 1000);
    this.stats.roundTripMs += (sample - this.stats.roundTripMs) * (this.measured ? SMOOTHING : 1);
    this.measured = true;
  }
}
