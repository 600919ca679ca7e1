import { STEPS, type OpenRoom, type Server } from "./servers.ts";
import { Wire, type Listener } from "./wire.ts";

/** A client that counts its messages and decodes none. A witness keeps them, to be decoded after the measurement. */
export class Bot implements Listener {
  readonly wire: Wire;
  readonly joined: Promise<void>;
  readonly kept: Buffer[] = [];
  messages = 0;
  inputs = 0;
  failure: Error | undefined;
  private lastAt = 0;
  private settle!: { resolve(): void; reject(failure: Error): void };

  constructor(
    private readonly server: Server,
    private readonly room: OpenRoom,
    private readonly place: { url: URL; greeting?: Buffer },
    private readonly witness: boolean,
    private readonly onGap: (milliseconds: number) => void,
  ) {
    this.joined = new Promise((resolve, reject) => (this.settle = { resolve, reject }));
    setTimeout(() => this.settle.reject(new Error(`${server.name} let no client in for a minute`)), 60_000).unref();
    this.wire = new Wire(place.url, this);
  }

  sendInput(): void {
    if (!this.failure) this.wire.write(this.room.inputs[++this.inputs % STEPS]);
  }

  opened(): void {
    if (this.place.greeting) this.wire.write(this.place.greeting);
  }

  received(bytes: Buffer, start: number, end: number): void {
    if (!this.server.isState(bytes[start])) return this.answer(bytes.subarray(start, end));
    const now = performance.now();
    if (this.messages++ === 0) this.settle.resolve();
    else this.onGap(now - this.lastAt);
    this.lastAt = now;
    if (this.witness) this.kept.push(Buffer.from(bytes.subarray(start, end)));
  }

  failed(failure: Error): void {
    this.failure ??= failure;
    this.settle.reject(failure);
  }

  private answer(message: Buffer): void {
    try {
      const answer = this.server.answer(message);
      if (answer) this.wire.write(answer);
    } catch (failure) {
      this.failed(failure as Error);
    }
  }
}
