/** A token bucket that says when there will be enough. */
export class RateLimit {
  private fullAt = 0;

  constructor(
    private readonly perSecond: number,
    private readonly burst: number,
  ) {}

  allowsAt(amount: number): number {
    return this.fullAt - ((this.burst - amount) * 1000) / this.perSecond;
  }

  take(amount: number, now: number): void {
    this.fullAt = Math.max(this.fullAt, now) + (amount * 1000) / this.perSecond;
  }
}
