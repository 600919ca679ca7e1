import { expect, test } from "vitest";
import { MispredictionDetector } from "../src/netcode/misprediction-detector.js";

const reports = (missed) => {
  const drift = new MispredictionDetector(30);
  return Array.from({ length: 300 }, (_, tick) => drift.note("wrong", missed(tick))).filter(Boolean);
};

test("an input missed once a second does not hide a wrong rule", () => {
  expect(reports((tick) => tick % 30 === 0)).toHaveLength(1);
});

test("corrections that missed inputs explain are no drift", () => {
  expect(reports(() => true)).toEqual([]);
});
