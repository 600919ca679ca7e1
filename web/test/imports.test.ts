import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import ts from "typescript";
import { expect, test } from "vitest";

type Edge = [from: string, to: string];

const src = join(import.meta.dirname, "../src");

/** Imports of types count too: they cost nothing at run time, but a reader still has to follow them. */
const imports = readdirSync(src, { recursive: true, encoding: "utf8" })
  .filter((file) => file.endsWith(".ts"))
  .flatMap((file) =>
    ts
      .preProcessFile(readFileSync(join(src, file), "utf8"))
      .importedFiles.filter(({ fileName }) => fileName.startsWith("."))
      .map(({ fileName }): Edge => [file, join(dirname(file), fileName.replace(/\.js$/, ".ts"))]),
  );

/** Drops the edges that nothing leads to or that lead nowhere, until only those on or between cycles are left. */
function cyclic(edges: Edge[]): Edge[] {
  const sources = new Set(edges.map(([from]) => from));
  const targets = new Set(edges.map(([, to]) => to));
  const left = edges.filter(([from, to]) => targets.has(from) && sources.has(to));
  return left.length === edges.length ? left : cyclic(left);
}

test("no files import one another in a cycle", () => {
  expect(cyclic(imports)).toEqual([]);
});

test("no folders do", () => {
  const folders = imports.map(([from, to]): Edge => [dirname(from), dirname(to)]);
  expect(cyclic(folders.filter(([from, to]) => from !== to))).toEqual([]);
});

test("one import that leads back is found", () => {
  const back: Edge = [join("schema", "types.ts"), "index.ts"];
  expect(cyclic([...imports, back])).toContainEqual(back);
});
