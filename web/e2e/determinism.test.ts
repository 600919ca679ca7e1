// Chromium against the JVM, on the module and the cases that LockstepRulesTest writes and runs in Node.

import { join } from "node:path";
import { expect } from "vitest";
import { test, type Visit } from "./harness.js";

const folder = join(import.meta.dirname, "../../target/determinism");

/** Evaluates an expression in a page, with the exports of compare.js in scope. */
async function inChromium(visit: Visit, expression: string): Promise<any> {
  const page = await visit("/");
  await page.route("**/determinism/*.js", (route, request) =>
    route.fulfill({ path: join(folder, request.url().replace(/.*\//, "")) }),
  );
  return page.evaluate(`import("/determinism/compare.js").then(({ arithmetic, cases, play }) => ${expression})`);
}

for (const [game, frames] of [
  ["duel", 10_000],
  ["bags", 300],
] as const) {
  test(`${frames} frames of ${game} give the checksums of the JVM`, async ({ visit }) => {
    const [actual, expected] = await inChromium(visit, `[play("${game}").checksums, cases.${game}.checksums]`);
    expect(actual).toHaveLength(frames);
    expect(actual).toEqual(expected);
  });
}

test("fixed point and dice give the bits of the JVM", async ({ visit }) => {
  expect(await inChromium(visit, "arithmetic()")).toEqual({ compared: 8344, wrong: [] });
});
