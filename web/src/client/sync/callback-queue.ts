/** One registration of a listener. Once it is removed, calls that are already due are dropped too. */
export interface Listener {
  call: ((...args: never[]) => void) | undefined;
}

type Call = (a: unknown, b?: unknown, c?: unknown) => void;

/** Adds a listener to a set, and returns the function that removes it. */
export function listen<L extends Listener>(listeners: Set<L>, listener: L): () => void {
  listeners.add(listener);
  return () => {
    listeners.delete(listener);
    listener.call = undefined;
  };
}

/** The calls to the game's listeners that wait for the end of a message. */
export class CallbackQueue {
  /** Four slots a call and reused, so that a diff of many entities allocates nothing here. */
  private readonly due: unknown[] = [];
  private end = 0;
  private running = false;

  later(listener: Listener, a?: unknown, b?: unknown, c?: unknown): void {
    this.due[this.end++] = listener;
    this.due[this.end++] = a;
    this.due[this.end++] = b;
    this.due[this.end++] = c;
  }

  tell(listeners: ReadonlySet<Listener>, value: unknown): void {
    for (const listener of listeners) this.later(listener, value);
  }

  /** Keeps the calls that `queue` adds only if it returns. */
  allOrNone(queue: () => void): void {
    const start = this.end;
    try {
      queue();
    } catch (failure) {
      this.end = start;
      throw failure;
    }
  }

  /** A listener that throws is reported, and the rest still run. */
  run(): void {
    if (this.running || this.end === 0) return;
    this.running = true;
    const { due } = this;
    for (let i = 0; i < this.end; i += 4) {
      const call = (due[i] as Listener).call as Call | undefined;
      try {
        // A listener such as `console.log` would show any padding.
        if (due[i + 3] !== undefined) call?.(due[i + 1], due[i + 2], due[i + 3]);
        else if (due[i + 2] !== undefined) call?.(due[i + 1], due[i + 2]);
        else call?.(due[i + 1]);
      } catch (failure) {
        report(failure);
      }
    }
    due.fill(undefined, 0, this.end);
    this.end = 0;
    this.running = false;
  }
}

export function report(failure: unknown): void {
  if (typeof reportError === "function") reportError(failure);
  else console.error("A Tickwire listener threw:", failure);
}
