import { readFileSync } from "node:fs";
import { expect, test } from "vitest";

const read = (path: string) => readFileSync(new URL(`../../${path}`, import.meta.url), "utf8").replaceAll("\r\n", "\n");

test.each(["page/main.ts", "src/main/resources/static/index.html"])(
  "the tutorial shows all of its example's %s",
  (file) => {
    expect(read("docs/tutorial.md")).toContain(read(`examples/tutorial/${file}`));
  },
);
