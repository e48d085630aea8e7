// Checks each commit of this repository, then some planted ones, against the decisions in .precedent/record.
import { execFileSync } from "node:child_process";
import { appendFileSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import type { DiffReport } from "../src/record/review/check-changes.ts";

/** Each brings in an alternative that the numbered decision rejected. A line with no path is a new dependency. */
const PLANTED: [decision: number, line: string, path?: string][] = [
  [2, "better-sqlite3"],
  [2, 'import Database from "libsql";', "src/lib/sqlite.ts"],
  [3, 'const { lock } = await import("proper-lockfile");', "src/core/projects/registry.ts"],
  [4, "lunr"],
  [4, "const index = new MiniSearch({ fields });", "src/core/search/ranking.ts"],
  [4, "services:\n  search:\n    image: docker.elastic.co/elasticsearch/elasticsearch:8.15.0", "planted.yaml"],
  [5, 'import { pipeline } from "@huggingface/transformers";', "src/core/search/embeddings/model.ts"],
  [5, "cohere-ai"],
  [5, 'await fetch("https://api.openai.com/v1/embeddings", request);', "src/core/search/embeddings/model.ts"],
  [6, 'import { program } from "commander";', "src/app/cli/cli.ts"],
  [7, 'import { z } from "zod";', "src/core/tools/arguments.ts"],
  [7, "ajv"],
  [8, 'import { build as bundle } from "esbuild";', "scripts/build.ts"],
  [9, 'const server = new McpServer({ name: "precedent" });', "src/app/mcp/server.ts"],
  [10, 'import express from "express";', "src/hub/planted.ts"],
  [10, "drizzle-orm"],
  [10, 'import Redis from "ioredis";', "src/hub/planted.ts"],
  [11, "oidc-provider"],
  [12, "posthog-node"],
  [12, 'import * as Sentry from "@sentry/node";', "src/app/cli/main.ts"],
  [13, 'import { vol } from "memfs";', "test/planted.test.ts"],
  [14, "      - run: npx eslint .", "planted.yml"],
  [14, "prettier"],
  [15, 'import git from "isomorphic-git";', "src/lib/git.ts"],
  [1, 'database.exec("CREATE TABLE documents (path TEXT, text TEXT)");', "src/core/store/folder-store.ts"],
];

const scratch = mkdtempSync(join(tmpdir(), "precedent-replay-"));
const clone = join(scratch, "clone");
const executable = join(import.meta.dirname, "../dist/precedent.cjs");
const env = { ...process.env, PRECEDENT_HOME: join(scratch, "home") };
const run = (program: string, args: string[], input?: string): string =>
  execFileSync(program, args, { cwd: clone, env, input, encoding: "utf8", maxBuffer: 1 << 30 });
const git = (...args: string[]): string =>
  run("git", ["-c", "user.name=Replay", "-c", "user.email=replay@example.com", ...args]);
const check = (args: string[], input?: string): DiffReport =>
  JSON.parse(run(process.execPath, [executable, "check-diff", ...args], input));

try {
  execFileSync("git", ["clone", "--quiet", join(import.meta.dirname, ".."), clone]);
  const commits = git("rev-list", "--no-merges", "--reverse", "HEAD").trim().split("\n");
  const flagged = commits.filter((commit) => {
    const { rejected } = check(["-"], git("show", "--format=", "--unified=1000000", commit));
    for (const { id, alternative, path, line, matched } of rejected)
      console.log(`${commit.slice(0, 7)} ${id} "${alternative}": ${matched} at ${path}:${line}`);
    return rejected.length > 0;
  });

  const caught = PLANTED.filter(([decision, line, path]) => {
    const file = join(clone, path ?? "package.json");
    mkdirSync(dirname(file), { recursive: true });
    if (path) appendFileSync(file, `${line}\n`);
    else
      writeFileSync(file, readFileSync(file, "utf8").replace('"devDependencies": {', `$&\n    "${line}": "^1.0.0",`));
    git("add", "--all");
    git("commit", "--quiet", "--message", "Plant an alternative");
    const isCaught = check(["--base", "HEAD~"]).rejected.some(({ id }) => Number(id.split("-")[1]) === decision);
    git("reset", "--quiet", "--hard", "HEAD~");
    if (!isCaught) console.log(`Missed: ${line}`);
    return isCaught;
  });
  console.log(
    `${flagged.length} of ${commits.length} commits raise a finding; ${caught.length} of ${PLANTED.length} planted ones are caught.`,
  );
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
