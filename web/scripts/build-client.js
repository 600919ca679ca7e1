// Compiles src/ into dist/, which is all that `npm pack` packs.
import { spawnSync } from "node:child_process";
import { rmSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import process from "node:process";

const web = join(import.meta.dirname, "..");
const tsc = createRequire(import.meta.url).resolve("typescript/bin/tsc");

// Or the output of a deleted source file would be packed for ever.
rmSync(join(web, "dist"), { recursive: true, force: true });
process.exit(
  spawnSync(process.execPath, [tsc, "-p", "tsconfig.build.json"], { cwd: web, stdio: "inherit" }).status ?? 1,
);
