import { describe, expect, test } from "vitest";
import { useVirtualTime } from "./fake-server.js";
import { changes, ME, moves, OTHER, ROUND_TRIPS, SimulatedRoom, wholeState, xOf } from "./simulated-room.js";

useVirtualTime();

const other = xOf(OTHER);

/** The other player walks 4 a tick, which is 2 a frame. */
async function watching(roundTrip) {
  const sim = await SimulatedRoom.open(roundTrip);
  sim.system = (world, tick) => {
    world[OTHER].Position.x += 4;
    world[OTHER].Facing = { angle: ((tick * 0.4) % (2 * Math.PI)) - Math.PI, pose: tick };
  };
  sim.room.interpolate("Position", { teleportBeyond: 100 });
  sim.room.interpolate("Facing", { angles: ["angle"] });
  sim.play(2000, other);
  return sim;
}

/** A second in which the other player walks from 1000, and turns round halfway. */
function killCam() {
  const at = (i) => ({ 0: { Score: { points: 77 } }, [OTHER]: { Position: { x: 1000 + 4 * i, y: 0 } } });
  const frames = Array.from({ length: 31 }, (_, i) => [
    { 0: [100, 0], 15: [-100, 0] }[i] ?? null,
    i === 0 ? wholeState(1, 10, at(0)) : [2, i, i + 1, 10 + i, changes(at(i - 1), at(i))],
  ]);
  return [10, OTHER, 10, frames.flat()];
}

describe.each(ROUND_TRIPS)("at %i ms", (roundTrip) => {
  test("others move evenly, a little behind the replica", async () => {
    const sim = await watching(roundTrip);
    const frames = sim.play(3000, (frame) => [other(frame), other(sim.room.world)]);
    for (const move of moves(frames.map(([x]) => x))) expect(Math.abs(move - 2)).toBeLessThan(0.3);
    for (const [drawn, exact] of frames) expect(Math.abs(exact - drawn - 6)).toBeLessThan(6);
  });

  test("angles turn the short way, and whole numbers switch at their tick", async () => {
    const sim = await watching(roundTrip);
    const frames = sim.play(2000, (frame) => frame.get(OTHER, "Facing"));
    for (const turn of moves(frames.map(({ angle }) => angle))) expect(Math.sin(turn)).toBeCloseTo(0.2, 1);
    expect(new Set(moves(frames.map(({ pose }) => pose)))).toEqual(new Set([0, 1]));
  });

  test("a stall is bridged for 100 ms and then held, and time never runs backwards", async () => {
    const sim = await watching(roundTrip);
    sim.stall(800);
    const stalled = sim.play(790, other);
    expect(stalled.at(-1)).toBeCloseTo(other(sim.room.world) + 12);
    expect(Math.min(...moves([...stalled, ...sim.play(3000, other)]))).toBeGreaterThanOrEqual(-1e-9);
    expect(other(sim.room.world) - other(sim.room.frame())).toBeLessThan(12);
  });

  test("nothing slides on a teleport or across a FullState", async () => {
    const sim = await watching(roundTrip);
    const y = (frame) => frame.get(OTHER, "Position").y;
    sim.world[OTHER].Position.y = 500;
    expect(new Set(sim.play(600, y))).toEqual(new Set([50, 500]));
    sim.world[OTHER].Position.y = 520;
    sim.resync = true;
    expect(new Set(sim.play(600, y))).toEqual(new Set([500, 520]));
  });

  test("an entity enters and leaves at the render tick, and does not slide in", async () => {
    const sim = await watching(roundTrip);
    const look = (frame) => {
      expect(frame.query("Position").entities()).toEqual(frame.entities());
      return `${xOf(5)(sim.room.world)} ${xOf(5)(frame)} ${frame.size}`;
    };
    sim.world[5] = { Position: { x: 60, y: 0 } };
    expect([...new Set(sim.play(600, look))].slice(-2)).toEqual(["60 undefined 2", "60 60 3"]);
    delete sim.world[5];
    expect([...new Set(sim.play(600, look))].slice(-2)).toEqual(["undefined 60 3", "undefined undefined 2"]);
  });

  test("without prediction an input goes once, saying which tick was seen", async () => {
    const sim = await watching(roundTrip);
    const { pose } = sim.room.frame().get(OTHER, "Facing");
    sim.room.input("Move", { dx: 1, shot: 0 });
    sim.play(1000, other);
    expect(sim.inputs).toMatchObject([{ dx: 1, tick: 0 }]);
    expect([pose, pose + 1]).toContain(sim.inputs[0].seen);
  });

  test("after a pause others move evenly again", async () => {
    const sim = await watching(roundTrip);
    for (const pause of [200, 700, 3000]) {
      sim.paused = true;
      sim.play(pause, other);
      sim.paused = false;
      sim.play(3000, other);
      for (const move of moves(sim.play(500, other))) expect(Math.abs(move - 2)).toBeLessThan(0.3);
      expect(other(sim.room.world)).toBeGreaterThan(other(sim.room.frame()));
    }
  });

  test("a kill-cam plays in a world of its own while the live one goes on", async () => {
    const plain = await watching(roundTrip);
    plain.play(2200, other);
    const sim = await watching(roundTrip);
    const cams = [];
    sim.room.onKillCam((cam) => cams.push(cam));
    sim.extra.push(killCam());
    sim.play(1000, other);
    const [cam] = cams;
    expect([cam.player, cam.progress, cam.frame().singleton("Score").points]).toEqual([OTHER, 0, 77]);
    const frames = sim.play(900, () => ({ x: other(cam.frame()), dx: cam.input("Move").dx }));
    for (const move of moves(frames.map(({ x }) => x))) expect(move).toBeCloseTo(2, 0);
    for (const { x, dx } of frames) if (Math.abs(x - 1060) > 0.1) expect(dx).toBe(x < 1060 ? 1 : -1);
    expect([cam.progress, cam.isOver, cam.frame().exists(ME)]).toEqual([expect.closeTo(0.9), false, false]);
    sim.play(300, other);
    expect([cam.isOver, other(cam.frame())]).toEqual([true, 1120]);
    for (const id of [0, ME, OTHER]) expect(sim.room.world.components(id)).toEqual(plain.room.world.components(id));
  });
});

test("a damaged kill-cam is dropped and harms nothing", async () => {
  const sim = await watching(50);
  const cams = [];
  sim.room.onKillCam((cam) => cams.push(cam));
  const frames = killCam()[3];
  const damaged = [
    [],
    "text",
    frames.slice(2),
    frames.toSpliced(10, 2),
    frames.with(30, [1]),
    frames.with(41, [7, "a", "b"]),
  ];
  sim.extra.push(...damaged.map((reel) => [10, OTHER, 10, reel]), killCam());
  sim.play(500, other);
  expect([cams.length, sim.room.state, sim.room.stats.resyncs]).toEqual([1, "live", 0]);
});
