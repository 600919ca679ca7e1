// Chromium against the JVM, on the module and the cases that LockstepRulesTest writes and runs in Node.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { test, type Visit } from "./harness.js";

const folder = join(import.meta.dirname, "../../target/determinism");
const missing = "target/determinism is missing: run LockstepRulesTest first.";

/** Evaluates an expression in a page, with the exports of compare.js in scope. */
async function inChromium(visit: Visit, skip: (why: string) => void, expression: string): Promise<any> {
  if (!existsSync(join(folder, "cases.js"))) {
    if (process.env.CI === "true") throw new Error(missing);
    skip(missing);
  }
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
  test(`${frames} frames of ${game} give the checksums of the JVM`, async ({ visit, skip }) => {
    const [actual, expected] = await inChromium(visit, skip, `[play("${game}").checksums, cases.${game}.checksums]`);
    expect(actual).toHaveLength(frames);
    expect(actual).toEqual(expected);
  });
}

test("fixed point and dice give the bits of the JVM", async ({ visit, skip }) => {
  expect(await inChromium(visit, skip, "arithmetic()")).toEqual({ compared: 8344, wrong: [] });
});
