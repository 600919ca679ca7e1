import { expect, test, vi } from "vitest";
import { FakeServer, fullState, hear, joined, nudge, pass, SCHEMA, TWO, useVirtualTime } from "./fake-server.js";

useVirtualTime();

test("listeners added right after the join miss nothing that came with the first FullState", async () => {
  const server = new FakeServer();
  const room = await server.admit(server.client().join("arena"), { then: [nudge(1), [4, 8, 2, [3]]] });
  const heard = [];
  room.onEnter("Position", (entity) => heard.push(`enter ${entity}`));
  room.onChange("Position", (entity, before, after) => heard.push(`${before.x} to ${after.x}`));
  room.onEvent("Boom", (entity, { size }) => heard.push(`boom ${size} at ${entity}`));
  await pass();
  expect(heard).toEqual(["enter 1", "enter 2", "1 to 1.1", "boom 3 at 2"]);
});

test("a listener sees the whole message applied", async () => {
  const { server, room } = await joined();
  const seen = [];
  room.onChange("Position", () => seen.push([room.revision, room.world.get(2, "Position").x]));
  server.socket.push([2, 1, 2, 2, [[], [1, -3, 1, 1, 1, 5]]]);
  expect(seen).toEqual([
    [2, 3.5],
    [2, 3.5],
  ]);
});

test("an exit says why", async () => {
  const { server, room } = await joined({
    changes: [
      [-1, 1, 0, 1, 0, 1, 0],
      [1, -1, 1, 0, 0, 1, 0, 0, 1, 0, 0],
    ],
  });
  const heard = await hear(room, "Position");
  server.socket.push([
    2,
    1,
    2,
    2,
    [
      [-3, 1, -4, 1],
      [1, -2, 3],
    ],
  ]);
  expect(heard.map(([, entity, , why]) => `${entity} ${why}`)).toEqual(["1 destroyed", "2 hidden", "3 removed"]);
});

test("a FullState calls back only for what differs", async () => {
  const { server, room } = await joined();
  const heard = await hear(room, "Position");
  server.socket.push(fullState(2, TWO));
  expect(heard).toEqual([]);
  server.socket.push(
    fullState(3, [
      [-1, 2, 0, 1, 0],
      [1, -1, 2, 30, 50, 1, 0, 0],
    ]),
  );
  expect(heard).toEqual([
    ["exit", 1, { x: 1, y: 2 }, "unknown"],
    ["enter", 3, { x: 0, y: 0 }],
    ["change", 2, { x: 3, y: 4 }, { x: 3, y: 5 }],
  ]);
});

test("a listener that throws is reported and harms neither the replica nor other listeners", async () => {
  const report = vi.spyOn(console, "error").mockImplementation(() => {});
  const { server, room } = await joined();
  room.onChange("Position", () => {
    throw new Error("oops");
  });
  const heard = await hear(room, "Position");
  server.socket.push(nudge(1), nudge(2));
  expect([heard.length, report.mock.calls.length, room.state]).toEqual([2, 2, "live"]);
  expect(room.world.get(1, "Position").x).toBe(1.2);
});

test("a removed listener hears no more, even of the same message", async () => {
  const { server, room } = await joined();
  const listener = vi.fn(() => remove());
  const remove = room.onChange("Position", listener);
  server.socket.push([2, 1, 2, 2, [[], [1, -3, 1, 1, 1, 1]]]);
  expect(listener).toHaveBeenCalledOnce();
});

test("a listener may leave the room", async () => {
  const { server, room } = await joined();
  const reasons = [];
  room.onChange("Position", () => room.leave());
  room.onClose(({ code }) => reasons.push(code));
  server.socket.push(nudge(1), nudge(2));
  expect([reasons, room.revision, server.socket.headers("UNSUBSCRIBE")]).toEqual([["left"], 2, { id: "0" }]);
  expect(vi.getTimerCount()).toBe(0);
});

test("the world answers queries and follows the hierarchy, in id order", async () => {
  const schema = { ...SCHEMA, components: [...SCHEMA.components, { id: 2, name: "Tag", fields: [] }] };
  const changes = [
    [-1, 2, 0, 1, 2],
    [1, -1, 0, 0, 0, 2, 30, 40],
    [2, -1, 2],
  ];
  const { server, room } = await joined({ schema, changes });
  const { world } = room;
  const placed = world.query("Position");
  server.socket.push([
    2,
    1,
    2,
    2,
    [
      [-1, 1, 2],
      [1, -1, 1, 10, 20],
    ],
  ]);
  expect([...placed]).toEqual([
    [1, { x: 1, y: 2 }],
    [2, { x: 3, y: 4 }],
  ]);
  expect([placed.with("Tag").entities(), placed.without("Tag").first(), placed.count()]).toEqual([[2], 1, 2]);
  expect([world.entities(), world.children(2), world.parent(3), world.parent(2)]).toEqual([
    [1, 2, 3],
    [1, 3],
    2,
    undefined,
  ]);
  expect([world.inherited(3, "Position"), world.singleton("Position")]).toEqual([
    { x: 3, y: 4 },
    { x: 0, y: 0 },
  ]);
  expect([...world.components(2).keys()]).toEqual(["Position", "Tag"]);
  expect(() => world.get(9, "Tag")).toThrow("Entity 9 does not exist, so it has no Tag");
  expect(() => world.find(1, "Postion")).toThrow("no component Postion; it has Position, Tag");
});
