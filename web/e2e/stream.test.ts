// Follows what SharedStreamTest wrote down, and must stand where the Java replica stood after every body.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { decodeBody } from "../src/protocol/server-message.js";
import { Replica } from "../src/replica/replica.js";

const FILE = join(import.meta.dirname, "../../target/shared-streams.json");

test.for(["open", "private", "fog", "budget"])("the replica follows the %s stream as Java's did", (name) => {
  const steps = JSON.parse(readFileSync(FILE, "utf8"))[name];
  expect(steps.length).toBeGreaterThan(500);

  let replica!: Replica;
  for (const [index, { body, ...java }] of steps.entries()) {
    const outcomes = [];
    for (const message of decodeBody(Buffer.from(body, "hex"))) {
      if (message.kind === "welcome") {
        replica = new Replica(message.schema);
      } else if (message.kind === "fullState" || message.kind === "diff" || message.kind === "checksum") {
        const { kind } = replica.accept(message);
        outcomes.push(kind === "resync" ? "outOfStep" : kind);
      }
    }
    const { revision, tick, table } = replica;
    const ours = { outcomes, revision, tick, size: table.parents.size, checksum: table.checksum() | 0 };
    expect(ours, `step ${index}, body ${body}`).toEqual(java);
  }
});
