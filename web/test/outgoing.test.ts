import { expect, test } from "vitest";
import { joined, pass, useVirtualTime } from "./fake-server.js";

useVirtualTime();

const codeOf = (promise) => promise.catch(({ code }) => code);

test("an input is sent when it changes, at most twice a tick, and again after a resume", async () => {
  const { server, room } = await joined();
  for (const dx of [1, 2, 3]) room.input("Move", { dx });
  expect(server.socket.sent(16)).toEqual([[[1]]]);
  await pass(50);
  room.input("Move", { dx: 3 });
  await pass(500);
  expect(server.socket.sent(16)).toEqual([[[1]], [[3]]]);
  await server.reconnect();
  expect(server.socket.sent(16)).toEqual([[[3]]]);
});

test("a bad input throws naming the field, and a refused one is heard of", async () => {
  const { server, room } = await joined();
  expect(() => room.input("Move", { dx: 0.5 })).toThrow("Move.dx: expected an integer from -128 to 127");
  expect(() => room.input("Jump", {})).toThrow("Jump is not this room's input");
  const codes = [];
  room.onInputRefused(({ code }) => codes.push(code));
  server.socket.push([6, 0, "invalid", "Too far"]);
  expect(codes).toEqual(["invalid"]);
});

test("unanswered commands go again after a resume, under their old numbers and values", async () => {
  const { server, room } = await joined();
  const value = { count: 1 };
  const outcomes = [room.command("Drink", value, "Left")];
  value.count = 2;
  outcomes.push(room.command("Drink", value, "Left"));
  value.count = 3;
  server.socket.push([5, 1, [9]]);
  server.socket.drop();
  outcomes.push(codeOf(room.command("Drink", value)));
  await server.admit(await pass(101));
  expect(server.socket.sent(18)).toEqual([
    [2, 6, [2]],
    [3, 6, [3]],
  ]);
  server.socket.push([5, 1, [0]], [5, 2, [7]], [6, 3, "no-potions", "None left"]);
  expect(await Promise.all(outcomes)).toEqual([{ potions: 9 }, { potions: 7 }, "no-potions"]);
});

test("at the end a sent command's outcome is unknown, and an unsent one gets the reason", async () => {
  const { server, room } = await joined();
  const drink = () => codeOf(room.command("Drink", { count: 1 }));
  const sent = drink();
  server.socket.drop();
  const unsent = drink();
  room.disconnect();
  expect(await Promise.all([sent, unsent, drink()])).toEqual(["outcome-unknown", "disconnected", "disconnected"]);
});

test("a command that is unknown, ill-typed or past the window is refused without being sent", async () => {
  const { server, room } = await joined();
  expect(await codeOf(room.command("Eat", {}))).toBe("no-such-command");
  expect(await codeOf(room.command("Drink", { count: "1" }))).toBe("invalid");
  for (let i = 0; i < 256; i++) room.command("Drink", { count: 1 });
  expect(await codeOf(room.command("Drink", { count: 1 }))).toBe("busy");
  await pass(10);
  expect(server.socket.sent(18).map(([sequence]) => sequence)).toEqual(Array.from({ length: 256 }, (_, i) => i + 1));
});
