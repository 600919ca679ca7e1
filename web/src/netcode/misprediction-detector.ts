const WINDOW_SECONDS = 2;

/** Tells a step function that disagrees with the server's from the odd correction. */
export class MispredictionDetector {
  private readonly window: boolean[];
  private reported = false;

  constructor(tickRate: number) {
    this.window = new Array<boolean>(WINDOW_SECONDS * tickRate).fill(false);
  }

  /** Notes an acknowledged tick. Returns a message once for each episode, which ends with a window free of errors. */
  note(error: string | undefined, inputMissed: boolean): string | undefined {
    this.window.shift();
    this.window.push(error !== undefined && !inputMissed);
    const wrong = this.window.filter(Boolean).length;
    if (wrong === 0) this.reported = false;
    if (this.reported || error === undefined || 2 * wrong <= this.window.length) return undefined;
    this.reported = true;
    return `Predictions keep drifting: ${error}. Does the step function do what the server's system does?`;
  }
}
