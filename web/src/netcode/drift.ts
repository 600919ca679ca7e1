const WINDOW_SECONDS = 2;

/** Tells a step function that disagrees with the server's from the odd correction. */
export class Drift {
  private window: { readonly tick: number; readonly corrected: boolean }[] = [];
  private reported = false;

  constructor(private readonly tickRate: number) {}

  /** Returns a message once for each episode. */
  note(tick: number, error: string | undefined, inputMissed: boolean): string | undefined {
    if (inputMissed) {
      this.window = [];
      return undefined;
    }
    const start = tick - WINDOW_SECONDS * this.tickRate;
    const full = this.window.length > 0 && this.window[0].tick <= start;
    this.window = [...this.window.filter((entry) => entry.tick > start), { tick, corrected: error !== undefined }];
    if (!full) return undefined;
    const share = this.window.filter(({ corrected }) => corrected).length / this.window.length;
    if (share < 1 / 4) this.reported = false;
    if (share <= 1 / 2 || this.reported || error === undefined) return undefined;
    this.reported = true;
    return `Predictions keep drifting: ${error}. Does the step function do what the server's system does?`;
  }
}
