import { appendFileSync, cpSync, realpathSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { Machine } from "../machine.ts";
import type { Suite } from "../run.ts";
import { type Job, report, timeInTurns } from "../timing.ts";

const TREE = fileURLToPath(new URL("../../node_modules", import.meta.url));
const EDITED = "packages/picomatch/lib/utils.js";
const TOPICS = [
  "parse a version range",
  "retry with backoff",
  "escape html entities",
  "source map encoding",
  "debounce timer",
  "read config file",
  "merge nested objects",
  "color terminal output",
  "resolve module path",
  "validate json schema",
];

/** Code lookup on a copy of this project's node_modules, against `git grep` on the same tree. */
const suite: Suite = async () => {
  const machine = new Machine();
  const git = (...args: string[]): string => machine.run(args, { program: "git" });
  machine.init();
  // A copy of a link to the folder would have the edits below change the real packages.
  cpSync(realpathSync(TREE), join(machine.repo, "packages"), { recursive: true, verbatimSymlinks: true });
  git("add", "-A");

  const start = performance.now();
  machine.run(["locate-code", "zeppelin"]);
  const seconds = (performance.now() - start) / 1000;
  const paths = git("ls-files").trim().split("\n");
  const sources = paths.filter((path) => /\.[cm]?[jt]sx?$/.test(path)).length;
  report("Building the code index", {
    build: {
      files: String(paths.length),
      "of them source": String(sources),
      seconds,
      "files/s": paths.length / seconds,
    },
  });

  const server = await machine.serve(["--tool-profile", "only_context"]);
  let edits = 0;
  /** Adds a function of a new name, and fails unless the query finds it. */
  const afterEdit =
    (find: (name: string) => Promise<string> | string, path = EDITED): Job =>
    async () => {
      const name = `zeppelin${++edits}`;
      appendFileSync(join(machine.repo, path), `\nfunction ${name}() {}\n`);
      if (!(await find(name)).includes(path)) throw new Error(`${name} was not found in ${path}.`);
    };
  const locate = (query: string): Promise<string> => server.call("locate_code", { query });
  const search = (query: string): Promise<string> => server.call("search_code", { query });
  const jobs: Record<string, Job> = {
    "MCP locate_code after an edit": afterEdit(locate),
    "MCP search_code after an edit": afterEdit(search),
    "MCP locate_code after a new file": (round) => afterEdit(locate, `packages/new-${round}.js`)(round),
    "MCP locate_code, a new topic": (round) => locate(TOPICS[round] ?? ""),
    "MCP search_code, a topic asked before": () => search(TOPICS[0] ?? ""),
    "CLI locate-code after an edit": afterEdit((name) => machine.run(["locate-code", name])),
  };
  const rows: Parameters<typeof report>[1] = {};
  for (const [name, job] of Object.entries(jobs)) {
    const [ms = 0, grepMs = 0] = await timeInTurns([job, () => git("grep", "-n", "zeppelin1")], TOPICS.length - 1);
    rows[name] = { ms, "git grep ms": grepMs, "x faster": grepMs / ms };
  }
  report("Code lookup", rows);
  await server.close();
};

export default suite;
