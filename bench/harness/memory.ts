import { Load, SEATS } from "./load.ts";
import { MATCH } from "./match.ts";
import type { Report } from "./report.ts";
import { startServers, type Server } from "./servers.ts";
import { settings } from "./settings.ts";

const ROOMS = settings.rooms ?? 50;

async function kilobytes({ child }: Server) {
  return { heap: (await child.ask<number>("heap")) / 1000, resident: child.residentBytes() / 1000 };
}

/** Nothing is closed between rounds: a process keeps the pages that it has freed, and would seem not to grow. */
export async function memory(report: Report): Promise<void> {
  const sides = [];
  for (const server of await startServers({ ...MATCH, movers: 0 })) {
    const load = new Load(server, 1);
    await load.resize(Math.ceil(ROOMS / 5));
    sides.push({ name: server.name, server, load });
  }
  await report.alternate(sides, 3, async ({ server, load }) => {
    const rooms = load.rooms.length + ROOMS;
    const before = await kilobytes(server);
    await load.open(rooms);
    const empty = await kilobytes(server);
    await load.resize(rooms);
    // Buffers may be allocated only for a connection's first input.
    await load.measure(1.2);
    const full = await kilobytes(server);
    return {
      heap_kb_per_room: (empty.heap - before.heap) / ROOMS,
      rss_kb_per_room: (empty.resident - before.resident) / ROOMS,
      heap_kb_per_connection: (full.heap - empty.heap) / (ROOMS * SEATS),
      rss_kb_per_connection: (full.resident - empty.resident) / (ROOMS * SEATS),
    };
  });
  for (const { name, server, load } of sides) {
    const { heap, resident } = await kilobytes(server);
    report.add(name, { connections: load.rooms.length * SEATS, heap_mb: heap / 1000, rss_mb: resident / 1000 });
    await load.verify();
    await server.child.stop();
  }
  report.ratio("room", "netty", "heap_kb_per_room");
  for (const side of ["netty", "servlet"]) {
    report.ratio(`connection_${side}`, side, "heap_kb_per_connection");
    report.ratio(`rss_${side}`, side, "rss_mb");
  }
}
