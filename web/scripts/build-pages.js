// Bundles each pages/NAME/ that has an index.html into the server's classes, where DemoPages finds it.
import { copyFileSync, existsSync, mkdirSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import process from "node:process";
import { build } from "esbuild";

const web = join(import.meta.dirname, "..");
const source = join(web, "pages");
const out = join(web, "../target/classes/io/tickwire/demo/pages");

const pages = readdirSync(source).filter((name) => existsSync(join(source, name, "index.html")));
const entryPoints = pages.flatMap((name) => [join(source, name, "main.ts"), join(source, name, "style.css")]);

rmSync(out, { recursive: true, force: true });
mkdirSync(out, { recursive: true });
await build({
  absWorkingDir: web,
  entryPoints: entryPoints.filter((file) => existsSync(file)),
  outbase: source,
  outdir: join(out, "assets"),
  bundle: true,
  loader: { ".svg": "dataurl" },
  format: "esm",
  target: "es2022",
  minify: true,
  logLevel: "warning",
}).catch(() => process.exit(1));
for (const name of pages) copyFileSync(join(source, name, "index.html"), join(out, `${name}.html`));
// The console's bundle has uPlot in it.
copyFileSync(join(web, "node_modules/uplot/LICENSE"), join(out, "assets/console/uplot-LICENSE.txt"));
