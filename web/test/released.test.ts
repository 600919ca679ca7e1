import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { Memory } from "../src/client/memory.js";

test("what the first release remembered gives its guest and room", () => {
  const entry = readFileSync(new URL("../../src/test/resources/fixtures/0.1.0/remember.json", import.meta.url), "utf8");

  const memory = new Memory({ getItem: () => entry, setItem: () => undefined }, "tickwire:/api");

  expect(memory.guest?.playerId).toBe("guest-o8IIo3HYcllZgS5E");
  expect(memory.guest?.token).toMatch(/^g1\.guest-o8IIo3HYcllZgS5E\.2113946185\.Qm9i\./);
  expect(memory.match?.roomId).toBe("r7sged9e");
});
