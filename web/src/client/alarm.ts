import type { Clock } from "./settings.js";

/** One timer. It may ring early, which spares setting it anew for every message. */
export class Alarm {
  private at = Infinity;
  private cancel: (() => void) | undefined;

  constructor(
    private readonly clock: Clock,
    private readonly ring: () => void,
  ) {}

  ringBy(at: number): void {
    if (at >= this.at) return;
    this.stop();
    this.at = at;
    this.cancel = this.clock.after(Math.max(0, at - this.clock.now()), () => {
      this.at = Infinity;
      this.ring();
    });
  }

  stop(): void {
    this.cancel?.();
    this.at = Infinity;
  }
}
