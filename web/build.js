// Bundles the web table into the Python package, which serves it. Run it with `npm run build`.

import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, dirname, join, relative } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

const ROOT = dirname(dirname(fileURLToPath(import.meta.url)));
const OUT = "service/greed/web";
const OLDEST_BROWSERS = ["ios16", "safari16", "chrome110", "firefox115"];
const MAIN = "web/main.tsx";
const TABLE = "web/table/screen.js";
const WITHOUT_A_GAME = /^web\/(account|home|league)\//;
const PLACEHOLDERS = /\{[\w./-]+\}/g;

const read = (path) => readFileSync(join(ROOT, path), "utf8");
const sourceOf = (placeholder) => `web/${placeholder.slice(1, -1)}`;

/**
 * esbuild makes a chunk for each set of entry points that share some code, which would cut the first
 * page into twenty files and the table into ten. This makes each module that is loaded on demand
 * import the screen that it builds on. All of that screen's code is then shared by the same set,
 * and so stays in one file.
 */
const keepScreensTogether = {
  name: "keep-screens-together",
  setup(plugin) {
    plugin.onResolve({ filter: /^\./ }, ({ kind, path, resolveDir }) =>
      kind === "dynamic-import"
        ? { namespace: "on-demand", path: relative(ROOT, join(resolveDir, path)) }
        : undefined,
    );
    plugin.onLoad({ filter: /./, namespace: "on-demand" }, ({ path }) => {
      const bases = WITHOUT_A_GAME.test(path) ? [MAIN] : [MAIN, TABLE];
      const imports = bases.map((base) => `import "./${base}";`).join("");
      return { contents: `${imports} export * from "./${path}";`, resolveDir: ROOT };
    });
  },
};

async function bundle(entryPoints, options) {
  const { metafile, outputFiles } = await build({
    absWorkingDir: ROOT,
    entryPoints,
    outdir: OUT,
    entryNames: "[name]-[hash]",
    bundle: true,
    minify: true,
    charset: "utf8",
    target: OLDEST_BROWSERS,
    legalComments: "none",
    metafile: true,
    write: false,
    ...options,
  });
  return {
    inputs: Object.keys(metafile.inputs),
    files: Object.fromEntries(outputFiles.map(({ path, contents }) => [basename(path), contents])),
    /** Return the name of an entry point's own file, and then those of the files that it imports. */
    filesOf(source) {
      const outputs = Object.entries(metafile.outputs);
      const [own, { imports }] = outputs.find(([, { entryPoint }]) => entryPoint === source);
      const needed = imports.filter(({ kind }) => kind === "import-statement");
      return [own, ...needed.map(({ path }) => path)].map((path) => basename(path));
    },
  };
}

/** Bundle the files that the page and the manifest name in braces, and fill in the hashed names. */
async function buildTable() {
  const [page, manifest] = [read("web/index.html"), read("web/manifest.webmanifest")];
  const table = await bundle([...new Set(`${page}${manifest}`.match(PLACEHOLDERS))].map(sourceOf), {
    loader: { ".svg": "copy", ".png": "copy" },
    splitting: true,
    format: "esm",
    plugins: [keepScreensTogether],
  });
  const hashedName = (placeholder) => table.filesOf(sourceOf(placeholder))[0];
  const [, ...shared] = table.filesOf(MAIN);
  const tableFiles = table.filesOf(`on-demand:${TABLE}`).filter((name) => !shared.includes(name));
  const preload = await bundle(["web/app/preload.ts"], {
    define: {
      TABLE_SCRIPTS: JSON.stringify(tableFiles),
      TABLE_STYLES: JSON.stringify(hashedName("{styles/on-demand.css}")),
    },
  });
  const preloads = [
    `<script async src="web/${Object.keys(preload.files)[0]}"></script>`,
    ...shared.map((name) => `<link rel="modulepreload" href="web/${name}">`),
  ];
  return {
    ...table.files,
    ...preload.files,
    "index.html": page
      .replace(PLACEHOLDERS, (it) => `web/${hashedName(it)}`)
      .replace("<!-- preloads -->", preloads.join("\n    ")),
    "manifest.webmanifest": manifest.replace(PLACEHOLDERS, hashedName),
    "notifier.js": read("web/account/notifier.js"),
    "licences.txt": licences(table.inputs),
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
