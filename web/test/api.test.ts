import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import ts from "typescript";
import { expect, test } from "vitest";

const web = join(import.meta.dirname, "..");
const printer = ts.createPrinter({ removeComments: true, newLine: ts.NewLineKind.LineFeed });

/** Without comments, imports and private fields, on which no program can depend. */
function promises(name: string): string {
  const file = ts.createSourceFile(name, readFileSync(join(web, "dist", name), "utf8"), ts.ScriptTarget.Latest);
  const text = printer.printFile(file).replaceAll(/^(import .*| +private (?!constructor).*|export \{\};)\n/gm, "");
  return `// ${name}\n${text}`;
}

test("the package declares what the listing says; after an addition, run this with --update", async () => {
  execFileSync(process.execPath, [join(web, "scripts/build-client.js")], { stdio: "inherit" });
  const names = readdirSync(join(web, "dist"), { recursive: true, encoding: "utf8" })
    .filter((name) => name.endsWith(".d.ts"))
    .map((name) => name.replaceAll("\\", "/"));

  await expect(names.sort().map(promises).join("\n")).toMatchFileSnapshot("../../api/typescript.txt");
});
