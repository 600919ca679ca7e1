import { readFileSync } from "node:fs";
import { expect, test } from "vitest";

const read = (path: string) => JSON.parse(readFileSync(new URL(path, import.meta.url), "utf8"));

// npm installs from a git URL only what the repository's root describes, so the root repeats web/package.json.
test("the root's package.json is that of web/, with its paths from the root and one script that builds it", () => {
  const client = read("../package.json");
  delete client.devDependencies;
  const fromRoot = JSON.parse(JSON.stringify(client).replaceAll(/"(\.\/)?dist\b/g, '"$1web/dist'));

  expect(read("../../package.json")).toEqual({ ...fromRoot, scripts: { prepare: "node web/scripts/run.js build" } });
});
