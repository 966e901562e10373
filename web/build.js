// Bundles the web table into the Python package, which serves it. Run it with `npm run build`.

import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

const ROOT = dirname(dirname(fileURLToPath(import.meta.url)));
const OUT = "service/greed/web";
const OLDEST_BROWSERS = ["ios16", "safari16", "chrome108", "firefox115"];

const read = (path) => readFileSync(join(ROOT, path), "utf8");

/** Bundle the files that the page and the manifest name in braces, and fill in the hashed names. */
async function buildTable() {
  const [page, manifest] = [read("web/index.html"), read("web/manifest.webmanifest")];
  const placeholders = /\{[\w./-]+\}/g;
  const sourceOf = (placeholder) => `web/${placeholder.slice(1, -1)}`;
  const { metafile, outputFiles } = await build({
    absWorkingDir: ROOT,
    entryPoints: [...new Set(`${page}${manifest}`.match(placeholders))].map(sourceOf),
    outdir: OUT,
    entryNames: "[name]-[hash]",
    loader: { ".svg": "copy", ".png": "copy" },
    bundle: true,
    splitting: true,
    format: "esm",
    minify: true,
    charset: "utf8",
    target: OLDEST_BROWSERS,
    legalComments: "none",
    metafile: true,
    write: false,
  });
  const outputs = Object.entries(metafile.outputs);
  const builtFrom = (source) => outputs.find(([, { entryPoint }]) => entryPoint === source);
  const hashedName = (placeholder) => basename(builtFrom(sourceOf(placeholder))[0]);
  // Without these links, the browser would find the shared chunks only after it has the entry.
  const preloads = builtFrom("web/main.tsx")[1]
    .imports.filter(({ kind }) => kind === "import-statement")
    .map(({ path }) => `<link rel="modulepreload" href="web/${basename(path)}">`);
  return {
    ...Object.fromEntries(outputFiles.map(({ path, contents }) => [basename(path), contents])),
    "index.html": page
      .replace(placeholders, (it) => `web/${hashedName(it)}`)
      .replace("<!-- preloads -->", preloads.join("\n    ")),
    "manifest.webmanifest": manifest.replace(placeholders, hashedName),
    "notifier.js": read("web/account/notifier.js"),
    "licences.txt": licences(Object.keys(metafile.inputs)),
  };
}

/** Bundle the client library as one module. It is not minified, so that it can be debugged. */
async function buildClient() {
  const { outputFiles } = await build({
    absWorkingDir: ROOT,
    entryPoints: ["clients/javascript/src/index.ts"],
    bundle: true,
    format: "esm",
    target: OLDEST_BROWSERS,
    write: false,
  });
  return outputFiles[0].contents;
}

/** Return the licence of each package that one of these files belongs to. */
function licences(files) {
  const packages = files.flatMap(
    (file) => /node_modules\/((@[^/]+\/)?[^/]+)/.exec(file)?.[1] ?? [],
  );
  const notices = [...new Set(packages)].sort().map((name) => {
    const folder = `node_modules/${name}`;
    const file = readdirSync(join(ROOT, folder)).find((it) => /^licen[cs]e/i.test(it));
    return `${name}\n\n${read(`${folder}/${file}`).trim()}\n`;
  });
  return ["The web table includes these libraries.\n", ...notices].join("\n----\n\n");
}

const files = { ...(await buildTable()), "client.js": await buildClient() };
rmSync(join(ROOT, OUT), { recursive: true, force: true });
mkdirSync(join(ROOT, OUT));
for (const [name, contents] of Object.entries(files))
  writeFileSync(join(ROOT, OUT, name), contents);
