import { Bare } from "./bare.ts";
import { MATCH } from "./match.ts";
import { TickwireCopy, type Copy } from "./replicas.ts";
import type { Report } from "./report.ts";
import { settings } from "./settings.ts";
import { CORE } from "./ticks.ts";

/** Ten seconds of a game, with two of Tickwire's periodic checksums. */
const TICKS = 300;

/** The mean CPU time for a tick's message, once a fresh copy has the whole state. */
function micros(fresh: () => Copy, [fullState, ...patches]: Buffer[], seconds: number): number {
  let [elapsed, messages] = [0, 0];
  for (const end = performance.now() + 1000 * seconds; performance.now() < end; messages += patches.length) {
    const copy = fresh();
    copy.accept(fullState);
    const start = process.cpuUsage();
    for (const patch of patches) copy.accept(patch);
    const { user, system } = process.cpuUsage(start);
    elapsed += user + system;
  }
  return elapsed / messages;
}

/** Tickwire's client makes a game's objects only when they are read, so it is timed with and without reading them. */
export async function decode(report: Report): Promise<void> {
  const sides: { name: string; tapes: { match: Buffer[]; core: Buffer[] }; fresh(): Copy }[] = [];
  for (const side of await Bare.start()) {
    const tapes = { match: await side.tape(MATCH, TICKS), core: await side.tape(CORE, TICKS) };
    sides.push({ name: side.name, tapes, fresh: () => side.copy(CORE) });
    if (side.name === "tickwire") sides.push({ name: "tickwire_reading", tapes, fresh: () => new TickwireCopy(true) });
  }
  const measure = ({ tapes, fresh }: (typeof sides)[number], seconds: number) => ({
    match_us_per_tick: micros(fresh, tapes.match, seconds),
    core_us_per_tick: micros(fresh, tapes.core, seconds),
  });
  for (const side of sides) measure(side, settings.warmup ?? 1.5);
  await report.alternate(sides, 5, (side) => measure(side, settings.seconds ?? 0.8));
  for (const stream of ["match", "core"]) {
    report.ratio(stream, "tickwire", `${stream}_us_per_tick`);
    report.ratio(`${stream}_reading`, "tickwire_reading", `${stream}_us_per_tick`);
  }
}
