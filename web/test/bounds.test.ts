import { decode } from "@msgpack/msgpack";
import { expect, test } from "vitest";
import { writeInput } from "../src/client/sync/input-bounds.js";
import { inputBody } from "../src/protocol/client-message.js";
import { recordReader } from "../src/schema/reader.js";
import { field, joined, pass, SCHEMA, useVirtualTime } from "./fake-server.js";

useVirtualTime();

let state = 14;
const random = () => (state = (state * 48271) % 2147483647) / 2147483647;
const pick = (items) => items[Math.floor(random() * items.length)];
const signed = (most) => pick([-1, 1, 1, -1, 0]) * most ** random() + 0;
const input = (...fields) => ({ id: 5, name: "Move", fields });

/** For each kind, a number that it can have on the wire. */
const DRAW = {
  i8: () => Math.trunc(signed(127)),
  i16: () => Math.trunc(signed(32767)),
  u16: () => Math.abs(Math.trunc(signed(65535))),
  i32: () => Math.trunc(signed(2 ** 31 - 1)),
  i64: () => Math.trunc(signed(2 ** 62)),
  f32: () => Math.fround(signed(1e9) / 1000),
  f64: () => signed(1e9) / 1000,
  stepped: () => Math.trunc(signed(2 ** 40)),
};

test.each(Object.keys(DRAW))("%s at or beyond any bound is sent, and predicted, as the bound itself", (kind) => {
  for (let round = 0; round < 500; round++) {
    const scale = kind === "stepped" ? pick([10, 100, 1000, 64, 1 / 0.3, 1 / 0.7, 0.2, 1 / 3]) : 1;
    const remote = input(field("v", kind, { scale }));
    const [min, max] = [DRAW[kind](), DRAW[kind]()].sort((a, b) => a - b);
    const typed = (number) => (kind === "i64" ? BigInt(number) : number);
    for (const [edge, sign] of [
      [min, -1],
      [max, 1],
    ]) {
      for (const beyond of [0, 1, 1e6, 1e300]) {
        const v = typed(edge / scale + sign * beyond);
        const predicted = writeInput(remote, [{ field: "v", min, max }], undefined, { v });
        const [[, [sent]]] = decode(inputBody(predicted), { useBigInt64: true });
        expect([Number(sent), predicted]).toEqual([edge, [typed(edge)]]);
        expect(recordReader(remote)(predicted)).toEqual({ v: typed(edge / scale) });
      }
    }
  }
});

test("negative zero is predicted as the zero that the server gets", () => {
  expect(writeInput(input(field("a", "f32"), field("b", "f64")), [], undefined, { a: -1e-60, b: -0 })).toEqual([0, 0]);
});

test("a bound fills in a field that an older descriptor lacks, but not a key that was left out", () => {
  const remote = input(field("gear", "i8"));
  const bounds = [{ field: "gear", min: 1, max: 6 }];
  expect(writeInput(remote, bounds, [], {})).toEqual([1]);
  expect(() => writeInput(remote, bounds, undefined, {})).toThrow("Move.gear is missing");
});

test("a long's bound holds exactly where a float cannot say it", async () => {
  const exactMax = 2n ** 63n - 2n;
  const { server, room } = await joined({
    schema: { ...SCHEMA, input: input(field("v", "i64")) },
    inputBounds: [{ field: "v", min: -Number.MAX_VALUE, max: 2 ** 63 - 1024, exactMax }],
  });
  room.input("Move", { v: 2n ** 70n });
  await pass();
  expect(decode(server.socket.frames.at(-1).body, { useBigInt64: true })).toEqual([[16, [exactMax]]]);
});
