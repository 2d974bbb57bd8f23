// Bundles the front end into the Python package. With --check, fails if the bundle is out of date.
import { readFileSync } from "node:fs";
import process from "node:process";
import { build } from "esbuild";

const { oldestBrowsers } = JSON.parse(readFileSync(`${import.meta.dirname}/package.json`, "utf8"));
const checking = process.argv.includes("--check");
const banner = "/* @generated from js/src by `npm run build`. Do not edit. */";

const { outputFiles = [] } = await build({
  absWorkingDir: import.meta.dirname,
  entryPoints: {
    board: "src/board.ts",
    plot: "src/plot/live-plot.ts",
    page: "src/page/page.ts",
    worker: "src/page/worker.ts",
    pool: "src/pool/pool.ts",
  },
  outdir: "../demon_widget/widget/static",
  bundle: true,
  minify: true,
  format: "esm",
  target: Object.entries(oldestBrowsers).map(([browser, version]) => browser + version),
  banner: { js: banner, css: banner },
  write: !checking,
});

for (const file of outputFiles) {
  if (readFileSync(file.path, "utf8") !== file.text) {
    process.stderr.write(`${file.path} is out of date: run \`npm run build\` in js/.\n`);
    process.exitCode = 1;
  }
}
