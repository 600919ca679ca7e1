// Exits with 0 if this Node is new enough for the build's tools and npm is there too. Old Nodes must be able to run it.
import { spawnSync } from "node:child_process";
import process from "node:process";

const [major, minor] = process.versions.node.split(".").map(Number);
const newEnough = major > 20 || (major === 20 && minor >= 19);
process.exit(newEnough && spawnSync("npm --version", { shell: true }).status === 0 ? 0 : 1);
