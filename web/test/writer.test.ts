import { expect, test } from "vitest";
import { writeRecord } from "../src/schema/writer.js";

const steer = { id: 1, name: "Steer", fields: ["dx", "dy"].map((name) => ({ name, type: { kind: "i32" } })) };

test("a misspelt key is named, and not sent as zero", () => {
  expect(() => writeRecord(steer, undefined, { dX: 1, dy: 2 })).toThrow("Steer has no field dX; did you mean dx?");
});

test("a key too many is dropped", () => {
  expect(writeRecord(steer, undefined, { dx: 1, dy: 2, fire: true })).toEqual([1, 2]);
});

test.each([undefined, steer.fields])("a key that is left out is named, at any depth", (fields) => {
  const inner = { kind: "record", name: "Steer", fields: steer.fields };
  const plan = { id: 2, name: "Plan", fields: [{ name: "steps", type: { kind: "list", value: inner } }] };
  expect(() => writeRecord(steer, fields, { dy: 2 })).toThrow("Steer.dx is missing");
  expect(() => writeRecord(steer, fields, { dx: undefined, dy: 2 })).toThrow("Steer.dx is missing");
  expect(() => writeRecord(plan, fields && plan.fields, { steps: [{ dx: 1 }] })).toThrow("Plan.steps.dy is missing");
});

test("an optional key that is left out is empty, unless it is misspelt", () => {
  const say = { id: 3, name: "Say", fields: [{ name: "to", type: { kind: "optional", value: { kind: "entity" } } }] };
  expect(writeRecord(say, undefined, {})).toEqual([null]);
  expect(() => writeRecord(say, undefined, { To: 3 })).toThrow("did you mean to?");
});

test("a descriptor's field that the server has under another name is dropped", () => {
  expect(writeRecord(steer, [{ name: "dX", type: { kind: "i32" } }], { dX: 1 })).toEqual([0, 0]);
});
