import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { expect, test } from "vitest";
import { scratchFolder } from "../../../test/support/scratch.ts";
import { findGitCheckout } from "../../lib/git-checkout.ts";
import { governingDecisions } from "./governing.ts";
import { indexDecision } from "./indexing.ts";

function recordOf(...entries) {
  const indexed = entries.map(({ files, status = "active" }, at) =>
    indexDecision(
      `decisions/00${at + 1}-a.md`,
      `---\nstatus: ${status}\nfiles_affected: ${JSON.stringify(files)}\n---\n# 00${at + 1} — A rule\n\n## Decision\n\nBecause.\n`,
    ),
  );
  return { find: (label) => indexed.filter(({ labels }) => labels.includes(label)).map(({ item }) => item) };
}

const governs = async (files, path, repository?) =>
  (await governingDecisions(recordOf({ files }), [path], repository)).length > 0;

test.each([
  ["src/db/pool.ts", "src/db/pool.ts", "src/db/pool.tsx"],
  ["src/db", "src/db/a/b.ts", "src/dbx/a.ts"],
  ["./src/db/", "src/db/a.ts", "lib/src/db/a.ts"],
  ["/src/db", "src/db/a.ts", "src/a.ts"],
  ["Src\\DB\\*.ts", "src/db/a.ts", "src/db/a.js"],
  ["`src/a.ts:12`", "src/a.ts", "src/b.ts"],
  ["*.sql", "db/migrations/1.sql", "db/1.sqlite"],
  ["src/**/*.{ts,tsx}", "src/.hidden/a.tsx", "src/a.js"],
  ["packages/*/src", "packages/a/src/deep/b.ts", "packages/a/test/b.ts"],
  ["app/[id]/page.tsx", "app/[id]/page.tsx", "app/other/page.tsx"],
  ["app/(shop)/**", "app/(shop)/cart.tsx", "app/shop/cart.tsx"],
  ["docs/cafe\u0301.md", "docs/café.md", "docs/cafe.md"],
])("%s governs %s but not %s", async (pattern, inside, outside) => {
  expect(await governs([pattern], inside)).toBe(true);
  expect(await governs([pattern], outside)).toBe(false);
});

test("an entry with ! takes files away", async () => {
  expect(await governs(["src", "!src/legacy"], "src/legacy/a.ts")).toBe(false);
  expect(await governs(["src", "!src/legacy"], "src/a.ts")).toBe(true);
});

test("only active decisions govern, and the most specific comes first", async () => {
  const record = recordOf({ files: ["src"] }, { files: ["src/a.ts"] }, { files: ["src"], status: "retired" });
  const found = await governingDecisions(record, ["src/a.ts"], undefined);
  expect(found.map(({ decision, files }) => [decision.number, files])).toEqual([
    [2, [{ path: "src/a.ts", pattern: "src/a.ts" }]],
    [1, [{ path: "src/a.ts", pattern: "src" }]],
  ]);
});

test("a path that names its repository holds in that one's clones and worktrees alone", async () => {
  const folder = scratchFolder();
  const git = (...words) =>
    execFileSync("git", ["-c", "user.name=T", "-c", "user.email=t@example.com", ...words], {
      cwd: folder,
      stdio: "pipe",
    });
  git("init", "api");
  git("-C", "api", "commit", "--allow-empty", "-m", "Start");
  git("clone", "api", "copy");
  git("-C", "copy", "worktree", "add", "../elsewhere");
  for (const name of ["api", "copy", "elsewhere"]) {
    const root = join(folder, name);
    const checkout = { root, cwd: root, git: findGitCheckout(root) };
    expect(await governs(["api:src"], join(root, "src/a.ts"), checkout)).toBe(true);
    expect(await governs(["web:src"], "src/a.ts", checkout)).toBe(false);
    expect(await governs(["**"], "../other/a.ts", checkout)).toBe(false);
  }
});
