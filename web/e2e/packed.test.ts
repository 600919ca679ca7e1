import { exec } from "node:child_process";
import { mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect, onTestFinished, test } from "vitest";
import { server } from "./harness.js";

const WEB = join(import.meta.dirname, "..");

const GAME = `
import { Player, TickwireClient } from "tickwire";

const client = new TickwireClient({ server: "${server.url}" });
await client.loginAsGuest("Packed");
const room = await client.join("arena");
await new Promise((moved) => room.onChange("Position", moved));
const { name } = room.world.get(room.player, Player);
// @ts-expect-error: with the declarations missing or loose, this line would pass.
name satisfies number;
console.log(name, room.state);
await room.leave();
`;

async function run(cwd: string, command: string): Promise<string> {
  try {
    return (await promisify(exec)(command, { cwd, timeout: 90_000 })).stdout;
  } catch (failure: any) {
    throw new Error(`${failure.message}\n${failure.stdout}`, { cause: failure });
  }
}

test("the packed client type-checks in an empty project, joins a room and lets Node exit", async () => {
  const project = mkdtempSync(join(tmpdir(), "tickwire-game-"));
  onTestFinished(() => rmSync(project, { recursive: true, force: true }));
  await run(WEB, `npm pack --pack-destination "${project}"`);
  const [tarball] = readdirSync(project);
  writeFileSync(join(project, "package.json"), JSON.stringify({ private: true, type: "module" }));
  writeFileSync(join(project, "game.ts"), GAME);

  await run(project, `npm install --prefer-offline --no-audit --no-fund ./${tarball}`);
  const tsc = join(WEB, "node_modules/typescript/bin/tsc");
  await run(project, `node "${tsc}" --strict --module nodenext --target es2022 game.ts`);

  expect((await run(project, "node game.js")).trim()).toBe("Packed live");
});
