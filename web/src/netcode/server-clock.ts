/** A sample further than this from the estimate is a stall, or the room's time has slipped. */
const OUTLIER_MS = 250;
const SLIP_PROVEN_MS = 100;
const MEMORY_MS = 500;
const MOST_GAIN = 1 / 4;

/** Estimates when each of the server's ticks arrives, and how unevenly. Times are in milliseconds. */
export class ServerClock {
  jitter = 0;
  private offset = 0;
  private samples = 0;
  private newest = -1;
  private heardAt = 0;
  private paused = false;
  private suspect: { offset: number; since: number } | undefined;

  constructor(readonly tickMs: number) {}

  get isKnown(): boolean {
    return this.samples > 0;
  }

  /** False while the estimate is in doubt, so that nothing jumps to it. */
  get isSettled(): boolean {
    return this.isKnown && !this.paused && !this.suspect;
  }

  /** The fractional tick that would be arriving now. */
  arriving(now: number): number {
    return this.paused ? this.newest : (now - this.offset) / this.tickMs;
  }

  /** The fractional tick that the server is at now. */
  present(now: number, roundTrip: number): number {
    return this.arriving(now) + (this.paused ? 0 : roundTrip / 2 / this.tickMs);
  }

  hear(tick: number, now: number): void {
    if (tick <= this.newest) {
      // A paused room still answers pings, always with the same tick.
      if (now - this.heardAt > OUTLIER_MS + this.tickMs) this.paused = true;
      return;
    }
    const offset = now - tick * this.tickMs;
    const deviation = offset - this.offset;
    if (!this.isKnown || this.paused || deviation < -OUTLIER_MS) this.anchor(offset);
    else if (deviation > OUTLIER_MS) this.doubt(offset, now);
    else this.smooth(deviation, (tick - this.newest) * this.tickMs);
    this.newest = tick;
    this.heardAt = now;
  }

  private anchor(offset: number): void {
    this.offset = offset;
    this.samples = 1;
    this.paused = false;
    this.suspect = undefined;
  }

  /** After a stall the late ticks come at once, each less late. After a pause they stay equally late. */
  private doubt(offset: number, now: number): void {
    if (!this.suspect || Math.abs(offset - this.suspect.offset) > OUTLIER_MS / 2) {
      this.suspect = { offset, since: now };
    } else if (now - this.suspect.since >= SLIP_PROVEN_MS) {
      this.anchor(offset);
    }
  }

  private smooth(deviation: number, elapsed: number): void {
    this.suspect = undefined;
    const gain = Math.max(1 / ++this.samples, Math.min(MOST_GAIN, elapsed / MEMORY_MS));
    // The tail of a stall counts for little; a lasting change widens the limit.
    const size = Math.min(Math.abs(deviation), 3 * this.jitter + this.tickMs);
    this.offset += gain * Math.sign(deviation) * size;
    this.jitter += gain * (size - this.jitter);
  }
}
