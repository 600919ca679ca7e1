// What Java's tests write down for the stream and determinism tests to compare with.
import { spawnSync } from "node:child_process";
import { statSync } from "node:fs";
import { join } from "node:path";

const ROOT = join(import.meta.dirname, "../..");

const WRITERS = {
  "shared-streams.json": "io/tickwire/replication/SharedStreamTest",
  "determinism/cases.js": "io/tickwire/browser/LockstepRulesTest",
};

const modified = (file: string) => statSync(join(ROOT, "target", file), { throwIfNoEntry: false })?.mtimeMs;

/** Runs each Java test that has not run since it was compiled, as after a build with -DskipTests. */
export function refreshJavaResults() {
  const tests = Object.entries(WRITERS)
    .filter(([result, test]) => (modified(result) ?? 0) < (modified(`test-classes/${test}.class`) ?? Infinity))
    .map(([, test]) => test);
  if (tests.length === 0) return;
  // Through a shell, because on Windows the wrapper is a batch file.
  const command = `${process.platform === "win32" ? "mvnw" : "./mvnw"} -B -q -Dweb.skip test "-Dtest=${tests.join()}"`;
  if (spawnSync(command, { cwd: ROOT, shell: true, stdio: "inherit" }).status !== 0) {
    throw new Error(`${command} failed.`);
  }
}
