import { chmodSync, cpSync, writeFileSync } from "node:fs";
import { isBuiltin } from "node:module";
import { basename, resolve } from "node:path";
import { build, type Plugin } from "rolldown";
import manifest from "../package.json" with { type: "json" };
import { GRAMMARS } from "../src/record/code/languages.ts";
import { buildWeb } from "./build-web.ts";
import { packagesOf } from "./bundled-packages.ts";
import { noticesFor } from "./notices.ts";
import { sbomFor } from "./sbom.ts";

// They say which modules each file holds, and make a stack trace readable. The sources would double the package.
const SOURCE_MAPS = { sourcemap: true, sourcemapExcludeSources: true };

/** A library is left to `import()`, since it may be an ES module. Node's own must not start that loader for a command. */
const requireBuiltins: Plugin = {
  name: "require-builtins",
  resolveId: {
    filter: { id: /^[^.]+$/ },
    handler: (id, _importer, { kind }) => (kind === "dynamic-import" && isBuiltin(id) ? `\0builtin:${id}` : null),
  },
  load: {
    filter: { id: /^\0builtin:/ },
    handler: (id) => `module.exports = require(${JSON.stringify(id.replace("\0builtin:", ""))});`,
  },
};

const { output } = await build({
  input: { precedent: "src/app/cli/main.ts" },
  platform: "node",
  // The CommonJS build of jsonc-parser hides its imports from bundlers.
  resolve: { mainFields: ["module", "main"] },
  // What is installed beside us, where `npm audit` and `npm update` reach it.
  external: (id) => Object.keys(manifest.dependencies).some((name) => id === name || id.startsWith(`${name}/`)),
  plugins: [requireBuiltins],
  moduleTypes: { ".css": "text", ".svg": "text" },
  // Tree-sitter's loader evaluates scripts that are embedded in a WebAssembly module. Our grammars embed none.
  checks: { eval: false },
  // An import that cannot be resolved is only a warning by default, and would fail on a user's machine instead.
  onLog: (level, log, handle) => handle(level === "warn" ? "error" : level, log),
  output: {
    dir: "dist",
    cleanDir: true,
    // Node's ES module loader would add about a third to its start-up time.
    format: "cjs",
    entryFileNames: "[name].cjs",
    chunkFileNames: "[name]-[hash].cjs",
    minify: true,
    // Node reads ASCII faster, and keeps it in half the memory.
    charset: "ascii",
    ...SOURCE_MAPS,
    // What every check needs is one file, since Node takes longer to find a small file than to run it.
    codeSplitting: {
      groups: [
        // All that a hook loads for a shell command which installs nothing.
        { name: "hook", test: /cli[\\/]hook-process\.ts$/, priority: 3 },
        { name: "check", test: /agents[\\/]hooks[\\/](?:advise|answer|prompt)\.ts$/, priority: 2 },
        { name: "act", test: /agents[\\/]hooks[\\/](?:act|guard[\\/]verdict)\.ts$/, priority: 1 },
        { name: "conflicts", test: /agents[\\/]hooks[\\/]guard[\\/]conflicts\.ts$/ },
      ],
    },
  },
});
chmodSync("dist/precedent.cjs", 0o755);

const parsers = [
  "node_modules/web-tree-sitter/web-tree-sitter.wasm",
  ...GRAMMARS.map((grammar) => `node_modules/@vscode/tree-sitter-wasm/wasm/tree-sitter-${grammar}.wasm`),
].map((file) => resolve(file));
for (const file of parsers) cpSync(file, `dist/parsers/${basename(file)}`);

const webModules = [...(await buildWeb()), resolve("node_modules/@fontsource-variable/inter")];

const library = await build({
  input: "src/library.ts",
  platform: "node",
  output: { file: "dist/library.js", format: "esm", ...SOURCE_MAPS },
});

const nodeModules = [...output, ...library.output].flatMap((file) => (file.type === "chunk" ? file.moduleIds : []));
const bundled = packagesOf([...nodeModules, ...parsers, ...webModules]);
writeFileSync("dist/THIRD-PARTY-NOTICES.txt", noticesFor(bundled));
writeFileSync("dist/sbom.cdx.json", sbomFor(bundled));
