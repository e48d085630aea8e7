import { chmodSync, existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { sandbox, writeFile } from "../../../test/support/sandbox.ts";
import { Home } from "../../core/projects/home.ts";
import { findGitCheckout } from "../../lib/git-checkout.ts";
import { diffLink } from "./diff-link.ts";
import { Repository } from "./repository.ts";
import { Worktree } from "./worktree.ts";

const BRANCH = "agent/APP-1";
const AUTHOR = { name: "Dev", email: "dev@example.com" };

/** A clone whose remote's default branch is `trunk`, and a teammate's clone of the same remote. */
function cloned() {
  const box = sandbox();
  const [remote, other] = [join(box.root, "remote.git"), join(box.root, "other")];
  const commit = (cwd, file, text = file) => {
    writeFile(join(cwd, file), text);
    box.git(["add", file], cwd);
    box.git(["commit", "-qm", `Add ${file}`], cwd);
    return box.git(["rev-parse", "HEAD"], cwd);
  };
  box.git(["init", "-q", "--bare", "-b", "trunk", remote]);
  box.git(["remote", "add", "origin", remote]);
  commit(box.repo, "README");
  box.git(["push", "-q", "origin", "main:trunk"]);
  box.git(["clone", "-q", remote, other]);
  const repository = new Repository(new Home(box.home), findGitCheckout(box.repo));
  let count = 0;
  const open = async () => {
    const start = await repository.startOf(BRANCH, "origin", "origin");
    const worktree = await Worktree.create(repository, join(box.root, `work ${++count}`), BRANCH, start);
    const { path, base } = worktree.state;
    return {
      worktree,
      path,
      write: (file, text = file) => writeFile(join(path, file), text),
      save: () => worktree.save("Save", AUTHOR),
      publish: ({ commit }) => repository.publish("origin", BRANCH, commit, base),
      remove: () => Worktree.remove(repository, path),
    };
  };
  const files = (ref, cwd = box.repo) => box.git(["ls-tree", "-r", "--name-only", ref], cwd).split("\n");
  return { ...box, remote, other, commit, repository, open, files };
}

test("a worktree starts from the remote's default branch as it is now, not from local work", async () => {
  const box = cloned();
  box.commit(box.repo, "unpushed");
  writeFile(join(box.repo, ".env"), "x");
  box.commit(box.other, "theirs");
  box.git(["push", "-q"], box.other);

  const { path, worktree } = await box.open();

  expect(["theirs", "unpushed", ".env"].map((file) => existsSync(join(path, file)))).toEqual([true, false, false]);
  expect(worktree.state.baseName).toBe("trunk");
});

test("edited and untracked files are committed as the agent, and the next run continues from them", async () => {
  const box = cloned();
  const first = await box.open();
  first.write("README", "edited");
  first.write("new dir/ü *.txt");
  writeFile(join(first.worktree.state.gitFolder, "index.lock"), "");

  expect(await first.save()).toMatchObject({ branch: BRANCH, hasMore: false });
  await first.remove();

  expect(existsSync(first.path)).toBe(false);
  expect(box.git(["log", "-1", "--format=%an", BRANCH])).toBe("Dev");
  expect(readFileSync(join((await box.open()).path, "README"), "utf8")).toBe("edited");
});

test("what preparing left is not committed, unless the agent changed it", async () => {
  const box = cloned();
  const run = await box.open();
  await run.worktree.prepare(false, async () => [".env", "generated"].map((file) => run.write(file)));
  expect((await run.save()).commit).toBe(run.worktree.state.start);

  run.write("generated", "changed by the agent");

  expect(await run.save()).toMatchObject({ hasMore: false });
  expect(box.files(BRANCH)).toEqual(["README", "generated"]);
});

test("preparing sees nothing that an earlier run wrote, unless the branch is trusted", async () => {
  const box = cloned();
  const first = await box.open();
  first.write("README", "the agent's");
  first.write("install.sh");
  const { commit } = await first.save();
  await first.remove();
  const run = await box.open();
  const look = async () => [readFileSync(join(run.path, "README"), "utf8"), existsSync(join(run.path, "install.sh"))];

  expect(await run.worktree.prepare(false, look)).toEqual(["README", false]);
  expect(await run.worktree.prepare(true, look)).toEqual(["the agent's", true]);
  expect(await run.save()).toMatchObject({ commit, hasMore: false });
});

test("the empty files that a killed sandbox leaves are not committed", async () => {
  const box = cloned();
  const run = await box.open();
  for (const file of [".bashrc", ".gitkeep"]) run.write(file, "");
  chmodSync(join(run.path, ".bashrc"), 0o444);

  expect(await run.save()).toMatchObject({ hasMore: false });
  expect(box.files(BRANCH)).toEqual([".gitkeep", "README"]);
});

test("a branch's diff is the same whatever the user's settings and its own attributes say", async () => {
  const box = cloned();
  const settings = { "diff.noprefix": "true", "color.ui": "always", "diff.external": "false", "diff.renames": "false" };
  for (const setting of Object.entries(settings)) box.git(["config", ...setting]);
  const run = await box.open();
  run.write(".gitattributes", "* binary\n");
  run.write("ü.ts", "code\n");

  const diff = await box.repository.diff(run.worktree.state.base, (await run.save()).commit, "");

  expect(diff).toContain("+++ b/ü.ts\n@@ -0,0 +1 @@\n+code");
});

test("a hook that the model wrote is not run", async () => {
  const box = cloned();
  box.git(["config", "core.hooksPath", "hooks"]);
  const run = await box.open();
  run.write("hooks/pre-commit", `#!/bin/sh\ntouch '${box.root}/ran'\n`);
  chmodSync(join(run.path, "hooks/pre-commit"), 0o755);

  await run.publish(await run.save());

  expect(existsSync(join(box.root, "ran"))).toBe(false);
});

test("a person's branch is not moved when the model has switched to it", async () => {
  const box = cloned();
  box.git(["branch", "release"]);
  const run = await box.open();
  box.git(["switch", "-q", "release"], run.path);
  run.write("work");

  expect((await run.save()).branch).toBe(BRANCH);
  expect([box.files("release"), box.files(BRANCH)]).toEqual([["README"], ["README", "work"]]);
});

test("a commit on the task's branch is the run's work, though the checkout was switched away from it", async () => {
  const box = cloned();
  const run = await box.open();
  const commit = box.commit(run.path, "first");
  box.git(["switch", "-qc", "other", "HEAD~"], run.path);

  expect(await run.save()).toMatchObject({ commit, branch: BRANCH, aside: [] });
});

test("commits on another branch are set aside, and a person's that were only visited are not", async () => {
  const box = cloned();
  box.commit(box.repo, "the person's");
  const run = await box.open();
  box.git(["switch", "-q", "--detach", "main"], run.path);
  box.git(["switch", "-q", "--detach", BRANCH], run.path);
  const tried = box.commit(run.path, "tried");
  box.git(["switch", "-q", BRANCH], run.path);
  run.write("work");

  const saved = await run.save();

  expect(box.files(BRANCH)).toEqual(["README", "work"]);
  expect(saved.aside.map(({ branch }) => box.git(["rev-parse", branch]))).toEqual([tried]);
  expect(await run.save()).toEqual(saved);
});

test("a branch that a person has checked out is left as it is, and the work goes beside it", async () => {
  const box = cloned();
  box.git(["switch", "-qc", BRANCH]);
  const run = await box.open();
  run.write("work");

  const saved = await run.save();

  expect(box.git(["status", "--porcelain"])).toBe("");
  expect(saved.branch).toMatch(/^agent\/APP-1-saved-/);
  expect(box.files(saved.branch)).toContain("work");
});

test.each(["untracked", "a submodule"])(
  "changes to an inner repository that is %s are noticed, and its config starts no program",
  async (kind) => {
    const box = cloned();
    const run = await box.open();
    const inner = join(run.path, "inner");
    box.git(["clone", "-q", box.remote, inner]);
    if (kind === "a submodule") {
      box.git(["add", "inner"], run.path);
      box.git(["commit", "-qm", "Add a submodule"], run.path);
      run.worktree.state.start = box.git(["rev-parse", "HEAD"], run.path);
      expect((await run.save()).hasMore).toBe(false);
    }
    box.git(["config", "filter.own.clean", `touch '${box.root}/ran'`], inner);
    run.write("inner/.git/info/attributes", "* filter=own\n");
    run.write("inner/README", "EDITED");
    run.write("work");

    expect((await run.save()).hasMore).toBe(true);
    expect([box.files(BRANCH).includes("work"), existsSync(join(box.root, "ran"))]).toEqual([true, false]);
  },
);

test("a push never overwrites what someone else pushed, and the next run loses neither side", async () => {
  const box = cloned();
  const run = await box.open();
  run.write("ours");
  const theirs = box.commit(box.other, "theirs");
  box.git(["push", "-q", "origin", `HEAD:refs/heads/${BRANCH}`], box.other);

  const pushed = await run.publish(await run.save());
  await run.remove();
  const { state } = (await box.open()).worktree;

  expect(box.git(["rev-parse", BRANCH], box.remote)).toBe(theirs);
  expect(box.files(pushed, box.remote)).toContain("ours");
  expect(state.start).toBe(theirs);
  expect(box.files(state.displaced)).toContain("ours");
});

test("a branch that was merged starts again from the default branch", async () => {
  const box = cloned();
  const run = await box.open();
  run.write("done");
  await run.publish(await run.save());
  await run.remove();
  box.git(["pull", "-q", "origin", BRANCH], box.other);
  const newest = box.commit(box.other, "later");
  box.git(["push", "-q"], box.other);

  expect((await box.open()).worktree.state).toMatchObject({ start: newest, base: newest });
});

test.each(["trunk", "agent/../trunk", "agent/x:trunk", "+agent/x", "agent/"])("%s is never pushed", async (branch) => {
  const box = cloned();
  const commit = box.commit(box.repo, "work");

  await expect(box.repository.publish("origin", branch, commit, commit)).rejects.toThrow("agent/<task>");
  expect(box.files("trunk", box.remote)).toEqual(["README"]);
});

test("a credential stops the push, even one that a later commit took out", async () => {
  const box = cloned();
  const run = await box.open();
  run.write("config.ts", `const key = "${"ghp_"}${"a1B2c3D4e5F6".repeat(3)}";\n`);
  await run.save();
  run.write("config.ts", 'const password = "hunter22";\n');

  await expect(run.publish(await run.save())).rejects.toThrow(/secret \(.*\) to config.ts/);
  expect(box.git(["branch", "--list", "agent/*"], box.remote)).toBe("");
});

test.each([
  ["git@github.com:acme/shop.git", "https://github.com/acme/shop/compare/main...agent/APP-1"],
  ["https://me:pw@github.com/acme/shop/", "https://github.com/acme/shop/compare/main...agent/APP-1"],
  ["ssh://git@gitlab.example.com:2222/a/b/c.git", "https://gitlab.example.com/a/b/c/-/compare/main...agent/APP-1"],
  ["/srv/git/shop.git", undefined],
])("the link for %s", (remote, link) => {
  expect(diffLink(remote, "main", BRANCH)).toBe(link);
});
