// `node scripts/run.js SCRIPT...` installs the dependencies if they changed, then runs npm scripts.
// It is the way in for Maven, and for the root's package.json when npm installs the client from a git URL.
import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import process from "node:process";

const web = join(import.meta.dirname, "..");

function npm(command) {
  // Through a shell, because on Windows npm is a batch file.
  const { status } = spawnSync(`npm ${command}`, { cwd: web, shell: true, stdio: "inherit" });
  if (status === 0) return;
  process.stderr.write(`"npm ${command}" failed in ${web}. Maven builds the server alone with -Dweb.skip.\n`);
  process.exit(1);
}

const stamp = join(web, "node_modules/.installed-from");
const wanted = createHash("sha256")
  .update(`${process.platform} ${process.arch}`)
  .update(readFileSync(join(web, "package.json")))
  .update(readFileSync(join(web, "package-lock.json")))
  .digest("hex");
if (!existsSync(stamp) || readFileSync(stamp, "utf8") !== wanted) {
  // The tools are dev dependencies, which NODE_ENV=production would leave out.
  npm("ci --include=dev --ignore-scripts --prefer-offline --no-audit --no-fund");
  writeFileSync(stamp, wanted);
}

for (const script of process.argv.slice(2)) npm(`run --silent ${script}`);
