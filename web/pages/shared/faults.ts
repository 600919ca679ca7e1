/** Makes a page's network worse on request, so that people can watch the client cope. */
export class Faults {
  /** Added to the round trip, half in each direction. */
  latencyMs = 0;
  private dropNext = false;
  private socket: WebSocket | undefined;

  /** Loses the next message that carries state. */
  drop(): void {
    this.dropNext = true;
  }

  cut(): void {
    this.socket?.close();
  }

  /** For the client's `webSocket` option. */
  readonly webSocket = (url: string, protocols: string[]): WebSocket => {
    const socket = new WebSocket(url, protocols);
    const [up, down] = [this.delayLine(), this.delayLine()];
    const delayed = new WeakSet<Event>();
    const send = socket.send.bind(socket);
    const close = socket.close.bind(socket);
    socket.send = (data) => {
      up(() => {
        if (socket.readyState === WebSocket.OPEN) send(data);
      });
    };
    socket.close = () => {
      up(close);
    };
    // These listeners come before the client's, so they can hold an event back and dispatch a copy later.
    const hold = (event: Event, copy: Event): void => {
      event.stopImmediatePropagation();
      delayed.add(copy);
      down(() => socket.dispatchEvent(copy));
    };
    socket.addEventListener("message", (event: MessageEvent<unknown>) => {
      if (delayed.has(event)) return;
      if (this.dropNext && carriesState(event.data)) {
        this.dropNext = false;
        event.stopImmediatePropagation();
      } else {
        hold(event, new MessageEvent("message", { data: event.data }));
      }
    });
    socket.addEventListener("close", (event) => {
      if (!delayed.has(event)) hold(event, new CloseEvent("close", { code: event.code, reason: event.reason }));
    });
    this.socket = socket;
    return socket;
  };

  /** Keeps the order even when the latency is lowered, as TCP would. */
  private delayLine(): (action: () => void) => void {
    const waiting: { at: number; action: () => void }[] = [];
    const release = (): void => {
      while (waiting[0] && waiting[0].at <= performance.now()) waiting.shift()?.action();
      if (waiting[0]) setTimeout(release, waiting[0].at - performance.now());
    };
    return (action) => {
      if (waiting.push({ at: performance.now() + this.latencyMs / 2, action }) === 1) release();
    };
  }
}

const DIFF = 2;

/** Whether a STOMP frame's body starts with a Diff: an array header, the Diff's own, and then its kind. */
function carriesState(data: unknown): boolean {
  if (!(data instanceof ArrayBuffer)) return false;
  const bytes = new Uint8Array(data);
  const blankLine = bytes.findIndex((byte, index) => byte === 10 && bytes[index + 1] === 10);
  return blankLine >= 0 && bytes[blankLine + 4] === DIFF;
}
