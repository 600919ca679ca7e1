import { decode } from "@msgpack/msgpack";
import { expect, test } from "vitest";
import { Unpacker } from "../src/schema/unpacker.js";
import { readWire } from "../src/schema/wire.js";
import { field, joined, pass, SCHEMA, useVirtualTime } from "./fake-server.js";

useVirtualTime();

test("an unsigned integer of 2^63 or more is a float, but no i64", () => {
  const read = (kind) => readWire({ kind }, new Unpacker(Buffer.from("cf8000000000000000", "hex")));
  expect([read("f32"), read("f64")]).toEqual([2 ** 63, 2 ** 63]);
  expect(() => read("i64")).toThrow("too large");
});

test("ids, sessions and epochs beyond 32 bits stay whole", async () => {
  const [id, session, epoch] = [2 ** 52 - 3, 2 ** 52 - 1, 2 ** 32 + 5];
  const twin = id - 2 ** 32;
  const welcome = {
    schema: { ...SCHEMA, commands: [{ id: 6, name: "Smash", fields: [field("target", "entity")] }] },
    changes: [
      [-1, BigInt(twin), 0, 2n ** 32n, BigInt(twin)],
      [1, -1, BigInt(twin), 10, 20, 2n ** 32n, 30, 40],
    ],
    player: BigInt(id),
    session: BigInt(session),
    epoch: BigInt(epoch),
  };
  const { server, room } = await joined(welcome);
  expect([room.player, room.world.get(id, "Position"), room.world.get(twin, "Position").x]).toEqual([
    id,
    { x: 3, y: 4 },
    1,
  ]);
  void room.command("Smash", { target: id });
  await pass();
  expect(decode(server.socket.frames.at(-1).body)).toEqual([[18, 1, 6, [id]]]);

  await server.reconnect({ ...welcome, epoch: 6 });
  expect([server.socket.headers("SUBSCRIBE").session, room.state]).toEqual([String(session), "reconnecting"]);
});

test("a command waits for an answer that takes longer than half a minute", async () => {
  const { server, room } = await joined();
  const outcome = room.command("Drink", { count: 1 }).catch((refusal) => refusal);
  await pass(45_000);
  server.socket.push([6, 1, "outcome-unknown", "Storage is down"]);
  expect([(await outcome).message, server.sockets.length]).toEqual(["Storage is down", 1]);
});
