import { describe, expect, test } from "vitest";
import { useVirtualTime } from "./fake-server.js";
import { ME, moves, ROUND_TRIPS, SimulatedRoom, step } from "./simulated-room.js";

useVirtualTime();

const LOCAL = Number.MAX_SAFE_INTEGER;
const shots = (frame) => [...frame.query("Shot", "Position")].map(([id, , { x }]) => ({ id, x }));

/** The server's shot flies 10 a tick for 30 ticks. */
async function shooting(roundTrip, { late = 0, offset = 0, refuses = false, range = Infinity } = {}) {
  const sim = await SimulatedRoom.open(roundTrip);
  let firedAt;
  sim.system = (world, tick) => {
    if (sim.input.shot && !refuses) firedAt ??= tick + late;
    if (world[9]) world[9].Position.x += 10;
    if (tick === firedAt) {
      world[9] = { Shot: { number: 1 }, Owner: { player: ME }, Position: { x: world[ME].Position.x + offset, y: 0 } };
    }
    if (tick === firedAt + 30) delete world[9];
  };
  let fired = 0;
  sim.room.interpolate("Position");
  sim.room.predict("Position", "Move", step);
  sim.room.predictSpawn(
    "Shot",
    "Move",
    ({ shot }, { world, player }) =>
      shot > fired && [
        ["Shot", { number: (fired = shot) }],
        ["Position", world.get(player, "Position")],
      ],
    (ours, theirs) => ours.number === theirs.number,
    ([shot], { get }) =>
      get("Position").x < range ? [shot, ["Position", { x: get("Position").x + 10, y: 0 }]] : undefined,
  );
  sim.room.input("Move", { dx: 1, shot: 0 });
  sim.play(2000, shots);
  sim.room.input("Move", { dx: 1, shot: 1 });
  return sim;
}

function flight(frames) {
  expect(frames.map(({ length }) => length).join("")).toMatch(/^0{0,2}1+0+$/);
  expect(new Set(frames.flat().map(({ id }) => id))).toEqual(new Set([LOCAL]));
  return frames.flat().map(({ x }) => x);
}

describe.each(ROUND_TRIPS)("at %i ms", (roundTrip) => {
  test("a shot is one entity from the muzzle until the server ends it", async () => {
    const sim = await shooting(roundTrip);
    const muzzle = sim.room.frame().get(ME, "Position").x;
    const xs = flight(sim.play(2500, shots));
    expect(Math.abs(xs[0] - muzzle)).toBeLessThan(12);
    expect(xs.at(-1) - xs[0]).toBeGreaterThan(290);
    for (const move of moves(xs)) expect(Math.abs(move - 5)).toBeLessThan(0.6);
  });

  test("a shot that the server makes later and elsewhere merges with no jump back", async () => {
    const sim = await shooting(roundTrip, { late: 2, offset: -20 });
    expect(Math.min(...moves(flight(sim.play(2500, shots))))).toBeGreaterThanOrEqual(0);
  });

  test("a shot that the server does not make vanishes", async () => {
    const sim = await shooting(roundTrip, { refuses: true });
    expect(flight(sim.play(2500, shots)).length).toBeLessThan((roundTrip + 260) * 0.06);
  });

  test("a shot that the mover ends does not come back as the server's", async () => {
    const sim = await shooting(roundTrip, { range: 0 });
    sim.system = ((run) => (world, tick) => (delete world[9], run(world, tick)))(sim.system);
    expect(flight(sim.play(1500, shots)).length).toBeLessThan(4);
  });
});

test("a shot that a restore has undone is gone, and what gets its id is drawn from the earlier tick on", async () => {
  const sim = await shooting(150);
  expect(sim.play(500, shots).at(-1)).toHaveLength(1);
  sim.server.socket.redirect("ws://other.test/ws");
  sim.tick -= 30;
  sim.world[9] = { Position: { x: 1000, y: 0 } };
  sim.system = (world) => (world[9].Position.x += 4);
  await sim.admit(2);
  const frames = sim.play(1000, (frame) => [shots(frame).length, frame.get(9, "Position").x]);
  expect(frames.filter(([count, x]) => count > 0 || x < 1000)).toEqual([]);
  for (const move of moves(frames.slice(-20).map(([, x]) => x))) expect(Math.abs(move - 2)).toBeLessThan(0.5);
  expect(Math.abs(sim.room.serverTick - sim.tick)).toBeLessThan(2);
});
