import { execFileSync } from "node:child_process";
import { existsSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterEach, expect, test, vi } from "vitest";
import { scratchFolder } from "../../test/support/scratch.ts";
import { Git, PLAIN_DIFF } from "./git.ts";
import { findGitCheckout, headCommit } from "./git-checkout.ts";

afterEach(() => vi.unstubAllEnvs());

function repository(file = "a.txt") {
  const root = scratchFolder();
  const env = { PATH: process.env.PATH, HOME: root };
  const git = (...args) =>
    execFileSync("git", ["-c", "user.name=T", "-c", "user.email=t@example.com", ...args], { cwd: root, env })
      .toString()
      .trim();
  git("init", "-q");
  writeFileSync(join(root, file), "one\n");
  git("add", ".");
  git("commit", "-qm", file);
  return { root, git };
}

test("the variables of another checkout's hook do not turn git away from its folder", async () => {
  const [ours, theirs] = [repository("ours.txt"), repository("theirs.txt")];
  ours.git("pack-refs", "--all");
  vi.stubEnv("GIT_DIR", join(theirs.root, ".git"));
  vi.stubEnv("GIT_COMMON_DIR", join(theirs.root, ".git"));
  vi.stubEnv("GIT_INDEX_FILE", join(theirs.root, ".git/index"));

  expect(await headCommit(findGitCheckout(ours.root))).toBe(ours.git("rev-parse", "HEAD"));
  expect(new Git(ours.root).fields(["ls-files", "-z"])).toEqual(["ours.txt"]);
});

test("a repository's own filter is not run, whatever its name", () => {
  const { root, git } = repository();
  git("config", "filter.a=b.clean", "touch ran; cat");
  writeFileSync(join(root, ".gitattributes"), "a.txt filter=a=b\n");
  writeFileSync(join(root, "a.txt"), "two\n");

  expect(new Git(root).text(["diff", ...PLAIN_DIFF])).toContain("+two");
  expect(existsSync(join(root, "ran"))).toBe(false);
  git("diff");
  expect(existsSync(join(root, "ran"))).toBe(true);
});

test("the user's settings and variables do not change what git prints", () => {
  const { root, git } = repository();
  const log = () => new Git(root).text(["log", "--format=%s", "--patch", "--", ":(literal)a.txt"]);
  const plain = log();
  const settings = ["i18n.logOutputEncoding UTF-16", "color.diff always", "log.showRoot false", "diff.orderFile gone"];
  for (const setting of settings) git("config", ...setting.split(" "));
  vi.stubEnv("GIT_LITERAL_PATHSPECS", "1");

  expect(plain).toContain("\n+one\n");
  expect(log()).toBe(plain);
});

test("a file at refs/heads, which a repository with a reftable has, is no error", async () => {
  const { root } = repository();
  rmSync(join(root, ".git/refs/heads"), { recursive: true });
  writeFileSync(join(root, ".git/refs/heads"), "");

  await expect(headCommit(findGitCheckout(root))).resolves.toBeUndefined();
});

test("a program called git in the folder is not the one that runs", () => {
  const { root } = repository();
  writeFileSync(join(root, "git"), "#!/bin/sh\necho planted\n", { mode: 0o755 });
  // Windows searches the folder even without this.
  vi.stubEnv("PATH", `.:${process.env.PATH}`);

  expect(new Git(root).fields(["ls-files", "-z"])).toEqual(["a.txt"]);
});
