import { expect, test } from "vitest";
import { recordType } from "../src/index.js";
import { field, hear, joined, SCHEMA, useVirtualTime, XY } from "./fake-server.js";

useVirtualTime();

const Position = recordType("Position", XY);

/** A room whose entity 1 has one component, Thing. */
const thing = (fields, ...values) => ({
  schema: { ...SCHEMA, components: [{ id: 1, name: "Thing", fields }] },
  changes: [
    [-1, 1, 0],
    [1, -1, 1, ...values],
  ],
});

test("an old client carries on when the server comes back with new components, fields and ids", async () => {
  const { server, room } = await joined({}, { components: [Position] });
  const heard = await hear(room, Position);
  room.command("Drink", { count: 2 });
  const schema = {
    components: [
      { id: 1, name: "Tag", fields: [] },
      { id: 2, name: "Position", fields: [field("z", "i32"), ...XY] },
    ],
    commands: [{ id: 9, name: "Drink", fields: [field("fast", "bool"), field("count", "i64")] }],
    events: [],
  };
  await server.reconnect({
    schema,
    changes: [
      [-1, 1, 0, 1, 0],
      [1, -1, 1],
      [2, -1, 1, 5, 10, 20, 1, 5, 30, 40],
    ],
  });
  server.socket.push([2, 1, 2, 2, [[], [2, -3, 1, 6]]]);
  expect([room.revision, heard, room.world.get(1, "Position")]).toEqual([2, [], { x: 1, y: 2 }]);
  expect(server.socket.sent(18)).toEqual([[1, 9, [false, 2]]]);
});

test("a schema that names a field twice fails the join", async () => {
  const welcome = thing([field("size", "i32"), field("size", "bool")], 1, true);
  await expect(joined(welcome)).rejects.toMatchObject({
    code: "incompatible",
    message: "two fields have the same name",
  });
});

test("a changed type fails the join, or the first use, naming the field", async () => {
  const Thing = recordType("Thing", [field("size", "i16")]);
  const welcome = thing([field("size", "i32")], 1);
  const message = "Thing.size: its type has changed: i32 cannot be read as i16";
  await expect(joined(welcome, { components: [Thing] })).rejects.toMatchObject({ code: "incompatible", message });
  const { room } = await joined(welcome);
  expect(() => room.onChange(Thing, () => {})).toThrow(message);
});

test("what only the client has is zero or absent, and an integer widens", async () => {
  const { room } = await joined(thing([field("size", "i32")], 4));
  const Thing = recordType("Thing", [field("size", "i64"), field("tags", "list", { value: { kind: "string" } })]);
  expect([room.world.get(1, Thing), room.world.query(Position).count()]).toEqual([{ size: 4n, tags: [] }, 0]);
});

test("a new enum constant reads as UNKNOWN, or else ends the room with the world untouched", async () => {
  const colour = (...constants) => [field("colour", "enum", { constants })];
  const tolerant = await joined(thing(colour("RED", "BLUE"), 1));
  expect(tolerant.room.world.get(1, recordType("Thing", colour("UNKNOWN", "RED")))).toEqual({ colour: "UNKNOWN" });
  const { server, room } = await joined(thing(colour("RED", "BLUE"), 0), {
    components: [recordType("Thing", colour("RED"))],
  });
  server.socket.push([
    2,
    1,
    2,
    2,
    [
      [-1, 2, 0],
      [1, -3, 1, 1],
    ],
  ]);
  expect(room.closeReason.message).toContain("Thing.colour: the enum has no constant BLUE");
  expect([room.world.size, room.world.get(1, "Thing")]).toEqual([1, { colour: "RED" }]);
});

test("64 bits, a leading U+FEFF and the name __proto__ all survive, in a frozen plain object", async () => {
  const text = `\uFEFF${"x".repeat(300)}`;
  const fields = [
    field("big", "i64"),
    field("text", "string"),
    field("__proto__", "record", { name: "P", fields: [field("admin", "bool")] }),
  ];
  const { room } = await joined(thing(fields, 2n ** 63n - 1n, text, [true]));
  const value = room.world.get(1, "Thing");
  expect(Object.entries(value)).toEqual([
    ["big", 2n ** 63n - 1n],
    ["text", text],
    ["__proto__", { admin: true }],
  ]);
  expect([Object.getPrototypeOf(value) === Object.prototype, value.admin, Object.isFrozen(value)]).toEqual([
    true,
    undefined,
    true,
  ]);
});

test("an update reaches the forty-eighth field", async () => {
  const fields = Array.from({ length: 48 }, (_, i) => field(`f${i}`, "i32"));
  const { server, room } = await joined(thing(fields, ...fields.map(() => 0)));
  server.socket.push([2, 1, 2, 2, [[], [1, -2n - (2n ** 47n + 1n), 1, 5, 6]]]);
  expect(room.world.get(1, "Thing")).toMatchObject({ f0: 5, f1: 0, f46: 0, f47: 6 });
});
