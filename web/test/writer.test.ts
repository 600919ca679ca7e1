import { expect, test } from "vitest";
import { writeRecord } from "../src/schema/writer.js";

const steer = { id: 1, name: "Steer", fields: ["dx", "dy"].map((name) => ({ name, type: { kind: "i32" } })) };

test("a misspelt key is named, and not sent as zero", () => {
  expect(() => writeRecord(steer, undefined, { dX: 1, dy: 2 })).toThrow("Steer has no field dX; did you mean dx?");
});

test("a key too many or too few is no slip", () => {
  expect(writeRecord(steer, undefined, { dx: 1, dy: 2, fire: true })).toEqual([1, 2]);
  expect(writeRecord(steer, undefined, { dy: 2 })).toEqual([0, 2]);
});

test("a descriptor's field that the server has under another name is dropped", () => {
  expect(writeRecord(steer, [{ name: "dX", type: { kind: "i32" } }], { dX: 1 })).toEqual([0, 0]);
});
