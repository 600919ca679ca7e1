import { expect, test } from "vitest";
import { fullState, joined, nudge, pass, TWO, useVirtualTime } from "./fake-server.js";

useVirtualTime();

test("a gap asks once for a FullState, and again only after ten seconds", async () => {
  const { server, room } = await joined();
  server.socket.push(nudge(2), nudge(3), [3, 4, 0]);
  await pass(9_999);
  expect([server.socket.sent(17), room.state, room.revision]).toEqual([[[0]], "resyncing", 1]);
  await pass(2);
  expect(server.socket.sent(17)).toHaveLength(2);
  server.socket.push(fullState(5, TWO), nudge(5));
  expect([room.state, room.revision, room.stats.resyncs]).toEqual(["live", 6, 2]);
});

test("a wrong checksum, and an unreadable body, each ask with their cause", async () => {
  const { server, room } = await joined();
  server.socket.push([3, 1, 123], fullState(2, TWO));
  server.socket.pushBytes(Uint8Array.of(0xc1));
  expect([server.socket.sent(17), room.stats.checksumFailures]).toEqual([[[2], [1]], 1]);
});

test("two bad FullStates in a row end the room", async () => {
  const { server, room } = await joined();
  server.socket.push([1, 2, 2, 123, TWO], [1, 3, 3, 123, TWO]);
  expect(room.closeReason.code).toBe("incompatible");
});

test("events and answers wait for their state, but a pong does not", async () => {
  const { server, room } = await joined();
  const heard = [];
  room.onEvent("Boom", () => heard.push(`boom at ${room.revision}`));
  room.command("Drink", { count: 1 }).then(() => heard.push(`reply at ${room.revision}`));
  expect(room.stats.roundTripMs).toBe(0);
  const [[token]] = server.socket.sent(19);
  await pass(50);
  server.socket.push(nudge(2), [4, 8, 0, [1]], [5, 1, [0]], [8, token, 3, 20_000]);
  await pass();
  expect(heard).toEqual([]);
  expect(room.stats.roundTripMs).toBeCloseTo(30);
  server.socket.push(fullState(3, TWO));
  await pass();
  expect(heard).toEqual(["boom at 3", "reply at 3"]);
});

test("held events come before the close", async () => {
  const { server, room } = await joined();
  const heard = [];
  room.onEvent("Boom", () => heard.push("boom"));
  room.onClose(({ code }) => heard.push(code));
  server.socket.push(nudge(2), [4, 8, 0, [1]], [7, "kicked", "Bye"]);
  server.socket.drop();
  await pass(60_000);
  expect([heard, server.sockets.length]).toEqual([["boom", "kicked"], 1]);
});
