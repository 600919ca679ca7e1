import type { Clock } from "./client-settings.js";

/** One timer. It may fire early, which spares setting it anew for every message. */
export class DeadlineTimer {
  private at = Infinity;
  private cancel: (() => void) | undefined;

  constructor(
    private readonly clock: Clock,
    private readonly fire: () => void,
  ) {}

  fireBy(at: number): void {
    if (at >= this.at) return;
    this.stop();
    this.at = at;
    this.cancel = this.clock.after(Math.max(0, at - this.clock.now()), () => {
      this.at = Infinity;
      this.fire();
    });
  }

  stop(): void {
    this.cancel?.();
    this.at = Infinity;
  }
}
