import { checksumsBody, evidenceBody } from "../../protocol/client-message.js";
import type { OutgoingMessages } from "../sync/outgoing-messages.js";
import type { LockstepSession, Tree } from "./compiled-rules.js";

const REPORT_EVERY_MS = 100;
const MOST_CHECKSUMS = 256;
const MOST_MESSAGE_BYTES = 48 * 1024;
/** Half of a second's allowance, so that the inputs behind it are not held back. */
const MOST_EVIDENCE_BYTES = 512 * 1024;

/** Tells the server what this client's confirmed frames came to: their checksums, and a whole world if it asks. */
export class ChecksumReporter {
  private baseline = 0;
  private firstTick = 0;
  private checksums: number[] = [];
  private nextReportAt = 0;

  constructor(private readonly outgoing: OutgoingMessages) {}

  get dueAt(): number {
    return this.checksums.length > 0 ? this.nextReportAt : Infinity;
  }

  /** What is still unreported is of a world that the server has replaced. */
  restart(baseline: number): void {
    this.baseline = baseline;
    this.checksums = [];
  }

  note(firstTick: number, checksums: readonly number[]): void {
    if (this.checksums.length === 0) this.firstTick = firstTick;
    this.checksums.push(...checksums);
  }

  report(now: number): void {
    if (now < this.dueAt) return;
    this.nextReportAt = now + REPORT_EVERY_MS;
    while (this.checksums.length > 0) {
      const batch = this.checksums.splice(0, MOST_CHECKSUMS);
      this.outgoing.post(checksumsBody(this.baseline, this.firstTick, batch));
      this.firstTick += batch.length;
    }
  }

  testify(session: LockstepSession, tick: number): void {
    const logged = session.log().find((frame) => frame.tick === tick)?.lines ?? [];
    const [lines = []] = split(logged);
    const bodies = (rows: readonly Tree[]) => [
      ...split(rows).map((part) => evidenceBody(tick, false, part, [])),
      evidenceBody(tick, true, [], fits(lines) ? lines : []),
    ];
    const rows = (session.imageAt(tick) ?? []) as readonly Tree[];
    const all = bodies(rows);
    // Part of a world would show differences that are not there.
    const whole = rows.every(fits) && all.reduce((sum, body) => sum + body.length, 0) <= MOST_EVIDENCE_BYTES;
    for (const body of whole ? all : bodies([])) this.outgoing.post(body);
  }
}

function sizeOf(item: Tree): number {
  return evidenceBody(0, true, [item], []).length - evidenceBody(0, true, [], []).length;
}

function fits(item: Tree): boolean {
  return sizeOf(item) <= MOST_MESSAGE_BYTES;
}

function split<T extends Tree>(items: readonly T[]): T[][] {
  const parts: T[][] = [];
  let bytes = Infinity;
  for (const item of items) {
    const size = sizeOf(item);
    if (bytes + size > MOST_MESSAGE_BYTES) {
      parts.push([]);
      bytes = 0;
    }
    parts.at(-1)?.push(item);
    bytes += size;
  }
  return parts;
}
