import assert from "node:assert/strict";
import { Child } from "./child.ts";
import { assertEqual, ColyseusCopy, countMoved, TickwireCopy, type Copy, type Row } from "./replicas.ts";
import { chosen } from "./settings.ts";

export interface Work {
  readonly entities: number;
  readonly movers: number;
  readonly rooms?: number;
  readonly viewers?: number;
  readonly radius?: number;
}

/** One side's rooms without sockets, in a process that idles between orders. */
export class Bare {
  private readonly opened = new Set<string>();

  static async start(): Promise<Bare[]> {
    const sides = chosen(["tickwire", "colyseus"]).map(
      (name) => new Bare(name, name === "tickwire" ? Child.java(name, "BareRooms") : Child.node(name, "bare.js")),
    );
    await Promise.all(sides.map(({ child }) => child.ready));
    return sides;
  }

  private constructor(
    readonly name: string,
    private readonly child: Child,
  ) {}

  /** The mean cost of a step of all the work's rooms. In a `rejoin`, a viewer also gets the whole state. */
  async time(step: "tick" | "rejoin", work: Work, seconds: number): Promise<{ nanos: number; bytes: number }> {
    const name = await this.open(work);
    const [start, before] = [performance.now(), this.cpu()];
    const { nanos, bytes } = await this.child.ask<{ nanos: number; bytes: number }>(step, name, seconds);
    const [elapsed, after] = [(performance.now() - start) / 1000, this.cpu()];
    // Time in which other programs had the core does not count. On a quiet machine the share is 1.
    const share = Math.min(1, (after - before) / elapsed);
    return { nanos: nanos * share, bytes };
  }

  /** For so many seconds of CPU, however long a busy machine takes to give them. V8 is done in a third of the time. */
  async warmUp(step: "tick" | "rejoin", work: Work, javaSeconds: number): Promise<void> {
    const seconds = javaSeconds / (this.name === "colyseus" ? 3 : 1);
    await this.open(work);
    for (const end = this.cpu() + seconds; this.cpu() < end;) await this.time(step, work, seconds / 4);
  }

  /** What one viewer of the timed room gets from now on, checked against the server's world. */
  async tape(work: Work, ticks: number): Promise<Buffer[]> {
    type Tape = { messages: string[]; rows: Row[]; eye: number };
    const { messages, rows, eye } = await this.child.ask<Tape>("tape", await this.open(work), ticks);
    const bodies = messages.map((message) => Buffer.from(message, "base64"));
    assert(bodies.length >= ticks, `${this.name} sent ${bodies.length} messages in ${ticks} ticks`);
    assert.equal(rows.length, work.entities);

    const copy = this.copy(work);
    copy.accept(bodies[0]);
    const start = copy.rows();
    for (const body of bodies.slice(1)) copy.accept(body);
    const decoded = copy.rows();
    const moved = countMoved(start, decoded);
    const { radius } = work;
    if (radius) {
      const [, eyeX, eyeY] = rows.find(([id]) => id === eye)!;
      const distance = ([, x, y]: Row) => Math.hypot(x - eyeX, y - eyeY);
      assertEqual(decoded, rows, (row) => distance(row) < radius - 0.1);
      assert(
        decoded.every((row) => distance(row) < 1.1 * radius + 0.1),
        `${this.name} shows what is out of range`,
      );
      assert(moved > 0, `Nothing moved in the view of ${this.name}`);
    } else {
      assertEqual(decoded, rows);
      // One that turned at a wall may be just where it began.
      assert(moved <= work.movers && moved >= 0.95 * work.movers, `${moved} entities of ${this.name} moved`);
    }
    return bodies;
  }

  copy(work: Work): Copy {
    return this.name === "tickwire" ? new TickwireCopy() : new ColyseusCopy(Boolean(work.radius));
  }

  private cpu(): number {
    const { user, kernel } = this.child.cpuSeconds();
    return user + kernel;
  }

  private async open({ rooms = 1, entities, movers, viewers = 1, radius = 0 }: Work): Promise<string> {
    const numbers = [rooms, entities, movers, viewers, radius];
    const name = numbers.join("-");
    if (!this.opened.has(name)) await this.child.ask("open", name, ...numbers);
    this.opened.add(name);
    return name;
  }
}
