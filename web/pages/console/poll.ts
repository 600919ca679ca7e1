/** A run that takes long is followed by this many times as much rest, which spares both the room and the page. */
const REST_PER_WORK = 3;
const MAX_REST_MS = 5000;

/** Repeats a task while the tab is visible, one run at a time. The task handles its own failures. */
export class Poll {
  private timer: ReturnType<typeof setTimeout> | undefined;
  private running = false;
  private again = false;

  constructor(
    private readonly restMs: number,
    private readonly task: () => Promise<void>,
  ) {
    document.addEventListener("visibilitychange", () => this.now());
  }

  /** Runs the task at once, or straight after the run that is under way. */
  now(): void {
    clearTimeout(this.timer);
    if (this.running) this.again = true;
    else if (!document.hidden) void this.run();
  }

  private async run(): Promise<void> {
    const start = performance.now();
    this.running = true;
    this.again = false;
    try {
      await this.task();
    } finally {
      this.running = false;
      const rest = Math.min(MAX_REST_MS, Math.max(this.restMs, REST_PER_WORK * (performance.now() - start)));
      this.timer = setTimeout(() => this.now(), this.again ? 0 : rest);
    }
  }
}
