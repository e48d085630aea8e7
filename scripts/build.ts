import { chmodSync, cpSync, writeFileSync } from "node:fs";
import { basename, resolve } from "node:path";
import { build } from "rolldown";
import { GRAMMARS } from "../src/record/code/languages.ts";
import { buildWeb } from "./build-web.ts";
import { noticesFor } from "./notices.ts";

const { output } = await build({
  input: { precedent: "src/app/cli/main.ts" },
  platform: "node",
  // The CommonJS build of jsonc-parser hides its imports from bundlers.
  resolve: { mainFields: ["module", "main"] },
  external: ["@photostructure/sqlite"],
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
    dynamicImportInCjs: false,
    minify: true,
    // They say which modules each file holds, and make a stack trace readable. The sources would double the package.
    sourcemap: true,
    sourcemapExcludeSources: true,
    // What every check needs is one file, since Node takes longer to find a small file than to run it.
    codeSplitting: { groups: [{ name: "check", test: /agents[\\/]hooks[\\/](?:advise|prompt|run-hook)\.ts$/ }] },
  },
});
chmodSync("dist/precedent.cjs", 0o755);

const parsers = [
  "node_modules/web-tree-sitter/web-tree-sitter.wasm",
  ...GRAMMARS.map((grammar) => `node_modules/@vscode/tree-sitter-wasm/wasm/tree-sitter-${grammar}.wasm`),
].map((file) => resolve(file));
for (const file of parsers) cpSync(file, `dist/parsers/${basename(file)}`);

const webModules = [...(await buildWeb()), resolve("node_modules/@fontsource-variable/inter")];

writeFileSync(
  "dist/THIRD-PARTY-NOTICES.txt",
  noticesFor([...output.flatMap((file) => (file.type === "chunk" ? file.moduleIds : [])), ...parsers, ...webModules]),
);

await build({ input: "src/library.ts", platform: "node", output: { file: "dist/library.js", format: "esm" } });
