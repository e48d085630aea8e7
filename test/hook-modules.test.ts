import { existsSync, readFileSync } from "node:fs";
import { dirname, join, relative, resolve, sep } from "node:path";
import { expect, test } from "vitest";
import { decisionText, project } from "./support/sandbox.ts";

const ROOT = join(import.meta.dirname, "..");

/** All that a hook may load. Any other library is heavy until it is shown not to be, and added here. */
const LIGHT_LIBRARIES = ["@photostructure/sqlite", "node-gyp-build", "picomatch", "porter2", "valibot"];

const HEAVY_CODE = {
  "MCP server": /^src\/.*\bmcp\//,
  history: /^src\/.*\bhistory(\/|-log\.ts|\.ts)/,
  hub: /^src\/.*\b(hub|team)\//,
  "the lazy parts of hosts": /^src\/.*\bhosts\/(config\/|.*(setup|harnesses|driver|file-plan)\.ts)/,
};

/** The source files behind what a command loads: those in each file of the bundle, and libraries outside it. */
function modulesLoadedBy(box, args, input) {
  const list = join(box.root, "loaded.json");
  const env = {
    NODE_OPTIONS: `--require ${JSON.stringify(join(import.meta.dirname, "support/list-loaded.cjs"))}`,
    LOADED_FILES_TO: list,
    PRECEDENT_HOOK_DEADLINE_MS: "9000",
  };
  const output = box.run(args, { env, input: JSON.stringify(input) });
  const sourcesOf = (file) =>
    existsSync(`${file}.map`)
      ? JSON.parse(readFileSync(`${file}.map`, "utf8")).sources.map((source) => resolve(dirname(file), source))
      : [file];
  const modules = JSON.parse(readFileSync(list, "utf8"))
    .flatMap(sourcesOf)
    .map((file) => relative(ROOT, file).replaceAll(sep, "/"));
  return { output, modules };
}

function heavyAmong(modules) {
  const libraries = modules.flatMap((path) => /.*node_modules\/((?:@[^/]+\/)?[^/]+)/.exec(path)?.[1] ?? []);
  return [
    ...new Set(libraries.filter((name) => !LIGHT_LIBRARIES.includes(name))),
    ...Object.entries(HEAVY_CODE).flatMap(([name, pattern]) =>
      modules.filter((path) => pattern.test(path)).map((path) => `${name}: ${path}`),
    ),
  ];
}

test("a hook that has something to say loads no heavy module", () => {
  const box = project({ initArgs: ["--demo"] });
  box.write(
    "decisions/101-ledger.md",
    decisionText(101, "Keep the ledger append-only", { more: "files_affected: [ledger]\n" }),
  );
  const edit = { tool_name: "Write", tool_input: { file_path: join(box.repo, "ledger/post.ts") } };
  const events = {
    "session-start": {},
    "subagent-start": {},
    "user-prompt-submit": { prompt: "Send the order emails through Kafka" },
    "pre-tool-use": edit,
    "post-tool-use": { ...edit, conversation_id: "in Cursor" },
  };
  for (const [event, fields] of Object.entries(events)) {
    // Indexing is the worker's job. It ends first, so the list is that of the process which the host waits for.
    const { output, modules } = modulesLoadedBy(box, ["hook", event], { cwd: box.repo, ...fields });
    expect(output, event).toContain("Precedent");
    expect(modules, event).toContainEqual(expect.stringMatching(/hooks\/run-hook\.ts$/));
    expect(heavyAmong(modules), event).toEqual([]);
  }
});

test("the same look finds the heavy modules in a command that needs them", () => {
  const box = project({ initArgs: ["--demo"] });
  const found = [["doctor"], ["serve"], ["hub", "add-member", "ada@example.com", "--name", "Ada"]]
    .flatMap((args) => heavyAmong(modulesLoadedBy(box, args).modules))
    .join("\n");
  for (const name of ["yaml", "kysely", "@modelcontextprotocol/", ...Object.keys(HEAVY_CODE)])
    expect(found).toContain(name);
});
