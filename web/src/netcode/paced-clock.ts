const JUMP_BEYOND_MS = 250;

/** A time in ticks that follows a target by running a little fast or slow. */
export class PacedClock {
  position = 0;
  private at: number | undefined;

  constructor(
    private readonly tickMs: number,
    private readonly mostSkew: number,
  ) {}

  get isRunning(): boolean {
    return this.at !== undefined;
  }

  /** Without a target it keeps its pace. Returns true if it had to jump. */
  advance(now: number, target: number | undefined): boolean {
    const starting = this.at === undefined;
    if (starting && target === undefined) return false;
    const elapsed = (now - (this.at ?? now)) / this.tickMs;
    this.at = now;
    this.position += elapsed;
    if (target === undefined) return false;
    const behind = target - this.position;
    const jumps = starting || Math.abs(behind) * this.tickMs > JUMP_BEYOND_MS;
    this.position += jumps ? behind : Math.sign(behind) * Math.min(Math.abs(behind), this.mostSkew * elapsed);
    return jumps;
  }

  stop(): void {
    this.at = undefined;
  }
}
