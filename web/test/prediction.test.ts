import { describe, expect, test, vi } from "vitest";
import { pass, useVirtualTime } from "./fake-server.js";
import { ME, moves, OTHER, RATE, ROUND_TRIPS, SimulatedRoom, SPEED, step, xOf } from "./simulated-room.js";

useVirtualTime();
vi.setConfig({ testTimeout: 30_000 });

const PER_FRAME = SPEED / 60;
const me = xOf(ME);

async function predicting(roundTrip, stepper = step, options = {}) {
  const sim = await SimulatedRoom.open(roundTrip);
  sim.room.predict("Position", "Move", stepper, options);
  sim.room.input("Move", { dx: 0, shot: 0 });
  sim.play(2000, me);
  return sim;
}

function zigzag(sim, turns, look = me) {
  for (let i = 0; i < turns; i++) {
    sim.room.input("Move", { dx: Math.sin(i * 2.3), shot: 0 });
    sim.play(110, look);
  }
}

describe.each(ROUND_TRIPS)("at %i ms", (roundTrip) => {
  test("own input shows in the next frame, whenever in a tick it is given", async () => {
    const sim = await predicting(roundTrip);
    for (const wait of [1000, 1005, 1005, 1005, 1005, 1005, 1005]) {
      sim.room.input("Move", { dx: 0, shot: 0 });
      const before = sim.play(wait, me).at(-1);
      sim.room.input("Move", { dx: 1, shot: 0 });
      const [next] = sim.play(17, me);
      expect(next - before).toBeGreaterThan(PER_FRAME / 50);
      expect(next - before).toBeLessThan(PER_FRAME * 1.5);
    }
  });

  test("an undisturbed player sees no correction, and moves evenly", async () => {
    const sim = await predicting(roundTrip);
    zigzag(sim, 40);
    sim.room.input("Move", { dx: 1, shot: 0 });
    sim.play(500, me);
    for (const move of moves(sim.play(2000, me))) expect(Math.abs(move / PER_FRAME - 1)).toBeLessThan(0.12);
    expect([sim.room.stats.corrections, sim.misses]).toEqual([0, 0]);
    expect(new Set(moves(sim.inputs.map(({ tick }) => tick)))).toEqual(new Set([1]));
  });

  test("a push is corrected once and smoothly, but a teleport at once", async () => {
    const sim = await predicting(roundTrip, step, { teleportBeyond: 100 });
    sim.world[ME].Position.x = 30;
    const pushed = sim.play(1200, me);
    expect(Math.max(...moves(pushed))).toBeLessThan(6);
    expect(Math.min(...moves(pushed))).toBeGreaterThanOrEqual(0);
    expect(pushed.at(-1)).toBeCloseTo(30);
    expect(sim.room.stats.corrections).toBe(1);
    sim.world[ME].Position.x = 500;
    expect(new Set(sim.play(600, me).map(Math.round))).toEqual(new Set([30, 500]));
  });

  test.each([200, 600, 1500])("the buffer grows in a stall of %i ms and is back in five seconds", async (stall) => {
    const sim = await predicting(roundTrip);
    const drift = vi.fn();
    sim.room.onDrift(drift);
    const lead = () => sim.inputs.slice(-15).reduce((sum, { tick, present }) => sum + tick - present, 0) / 15;
    const usual = lead();
    sim.stall(stall);
    zigzag(sim, Math.floor(stall / 110));
    sim.play(stall % 110, me);
    expect(sim.buffer.wanted).toBeGreaterThan(1);
    zigzag(sim, 45);
    expect(sim.buffer.wanted).toBe(1);
    expect(Math.abs(lead() - usual)).toBeLessThan(1);
    expect(sim.room.stats.jitterMs).toBeLessThan(12);
    expect(Math.abs(sim.room.stats.roundTripMs - roundTrip)).toBeLessThan(8 + roundTrip / 7);
    const { corrections } = sim.room.stats;
    zigzag(sim, 10);
    expect(sim.room.stats.corrections).toBe(corrections);
    expect(drift).not.toHaveBeenCalled();
  });

  test("input is clamped and rounded, and predicted as it is sent", async () => {
    const sim = await predicting(roundTrip);
    for (const dx of [7, -Infinity, 0.3349]) {
      sim.room.input("Move", { dx, shot: 500 });
      sim.play(500, me);
    }
    expect([...new Set(sim.inputs.map(({ dx }) => dx))]).toEqual([0, 1, -1, 0.33]);
    expect(sim.inputs.at(-1).shot).toBe(100);
    expect(sim.room.stats.corrections).toBe(0);
    expect(() => sim.room.input("Move", { dx: NaN, shot: 0 })).toThrow("Move.dx: expected a finite number");
  });

  test("a wrong step function is reported once for each episode", async () => {
    const warn = vi.spyOn(console, "warn").mockImplementation(() => {});
    const sim = await predicting(roundTrip, (value, { dx }, context) => step(value, { dx: dx * 1.2 }, context));
    const hold = (dx) => (sim.room.input("Move", { dx, shot: 0 }), sim.play(3500, me));
    hold(1);
    expect(warn.mock.calls).toEqual([
      [expect.stringMatching(/Position\.x was predicted as [\d.]+, but the server has \d/)],
    ]);
    const drift = vi.fn();
    sim.room.onDrift(drift);
    [1, 0, 1].forEach(hold);
    expect([warn.mock.calls.length, drift.mock.calls.length]).toEqual([1, 1]);
  });

  test("after a pause the next ticks have their input, although they were stamped during it", async () => {
    const sim = await predicting(roundTrip);
    sim.paused = true;
    sim.play(3000, me);
    const [sent, furthest] = [sim.inputs.length, sim.inputs.at(-1).tick];
    sim.paused = false;
    sim.play(1500, me);
    expect(sim.inputs[sent].tick).toBeLessThanOrEqual(furthest);
  });

  test("a hidden tab goes on sending an input for each tick", async () => {
    const sim = await predicting(roundTrip);
    const sent = sim.inputs.length;
    sim.play(3000);
    expect(Math.abs(sim.inputs.length - sent - 3 * RATE)).toBeLessThan(4);
  });

  test("a pause stops the clocks, and prediction is right again after it", async () => {
    const sim = await predicting(roundTrip);
    sim.paused = true;
    sim.play(1500, me);
    const sent = sim.inputs.length;
    sim.play(4000, me);
    expect([sim.inputs.length, sim.room.serverTick]).toEqual([sent, sim.tick]);
    sim.paused = false;
    zigzag(sim, 30);
    const [{ corrections }, { misses }] = [{ ...sim.room.stats }, { ...sim }];
    zigzag(sim, 20);
    expect([sim.room.stats.corrections, sim.misses]).toEqual([corrections, misses]);
    expect(Math.abs(sim.room.serverTick - sim.tick - 0.5)).toBeLessThan(1);
    expect(Math.max(...sim.inputs.map(({ tick, present }) => tick - present))).toBeLessThanOrEqual(2 * RATE);
  });

  test("a resume into an earlier epoch follows and predicts again", async () => {
    const sim = await predicting(roundTrip);
    zigzag(sim, 10);
    sim.server.socket.drop();
    await pass(101);
    sim.tick = 20;
    await sim.admit(2);
    zigzag(sim, 30);
    sim.room.input("Move", { dx: 0, shot: 0 });
    expect(sim.play(1500, me).at(-1)).toBeCloseTo(sim.world[ME].Position.x, 1);
    expect(sim.inputs.at(-1).tick - sim.tick).toBeLessThan(5);
    expect([sim.following, sim.room.stats.corrections]).toEqual([true, 0]);
  });
});

test("only this player's entities are predicted, and `with` narrows them", async () => {
  const entities = new Set();
  const sim = await predicting(150, (value, _, { entity }) => (entities.add(entity), value), { with: "Facing" });
  sim.world[3] = { ...structuredClone(sim.world[OTHER]), Owner: { player: ME } };
  const there = sim.play(500, (frame) => frame.exists(3) === sim.room.world.exists(3));
  expect([...entities]).toEqual([3]);
  expect(there).not.toContain(false);
});

test("a step that throws is reported once, and the room goes on", async () => {
  const error = vi.spyOn(console, "error").mockImplementation(() => {});
  const sim = await predicting(50, () => ({ x: "far", y: 0 }));
  expect(error.mock.calls.map(([, { message }]) => message)).toEqual(["Position.x: expected a finite number"]);
  expect(sim.room.state).toBe("live");
});

test("a wrong name or option is refused where it is given", async () => {
  const { room } = await SimulatedRoom.open(0);
  expect(() => room.predict("Place", "Move", step)).toThrow("The room has no component Place");
  expect(() => room.predict("Position", "Jump", step)).toThrow("Jump is not this room's input");
  expect(() => room.interpolate("Facing", { angles: ["pose"] })).toThrow("Facing has no fractional field pose");
  expect(() => room.interpolate("Position", { teleportBeyond: -1 })).toThrow("teleportBeyond must be above 0");
});

test("a room sends nothing until the time is asked for, and then only pings", async () => {
  const sim = await SimulatedRoom.open(150);
  const receive = vi.spyOn(sim, "receive");
  sim.play(3000);
  expect(receive).not.toHaveBeenCalled();
  expect(sim.room.serverTick).toBe(sim.room.tick);
  sim.play(2900);
  expect(receive.mock.calls.map(([[kind]]) => kind)).toEqual([19, 19, 19]);
  expect(Math.abs(sim.room.serverTick - sim.tick - 0.5)).toBeLessThan(1);
});
