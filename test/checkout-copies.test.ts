import { readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { filesUnder, project } from "./support/sandbox.ts";

const SECRET = "lantern-orchard-ferry";

/** A record that was moved into its repository, with the secret committed. */
function repository() {
  const box = project();
  box.run(["note", `The staging phrase is ${SECRET} for now`]);
  box.run(["init", "--in-repo"]);
  box.git(["add", "-A"]);
  box.git(["commit", "-qm", "Work"]);
  const use = (name = "") => box.json(["check-decision", "staging"], name ? { cwd: join(box.root, name) } : {});
  const worktree = (name) => {
    box.git(["worktree", "add", "-q", `../${name}`]);
    use(name);
  };
  const history = join(box.home, "state", box.id, "history");
  const ownerFiles = () => readdirSync(history).flatMap((name) => (name.endsWith(".json") ? join(history, name) : []));
  const kept = () => ({
    histories: readdirSync(history).filter((name) => name.endsWith(".jsonl")).length,
    indexes: readdirSync(join(box.home, "cache", box.id)).filter((name) => /^[\da-f]+$/.test(name)).length,
  });
  use();
  return { ...box, use, worktree, ownerFiles, kept };
}

test("a purge leaves the text nowhere under the home folder, and another checkout keeps the rest of its history", () => {
  const { git, run, json, root, home, worktree, ownerFiles } = repository();
  const live = { cwd: join(root, "live") };
  worktree("gone");
  // As an earlier version left it, with nothing to say whose it is.
  for (const file of ownerFiles()) rmSync(file);
  git(["worktree", "remove", "--force", "../gone"]);
  worktree("live");
  run(["note", "Ship on Tuesdays"], live);

  run(["purge", SECRET]);

  expect([...filesUnder(home)].flatMap(([path, bytes]) => (`${path}${bytes}`.includes(SECRET) ? path : []))).toEqual(
    [],
  );
  expect(JSON.stringify(json(["log"], live))).toContain('"trigger":"note"');
  expect(json(["list-decisions"], live).decisions).toHaveLength(2);
});

test("what a removed worktree left goes with the next command", () => {
  const { git, use, worktree, kept } = repository();
  for (const name of ["gone", "live"]) worktree(name);
  expect(kept()).toEqual({ histories: 3, indexes: 3 });

  git(["worktree", "remove", "--force", "../gone"]);
  use();

  expect(kept()).toEqual({ histories: 2, indexes: 2 });
});

test("a checkout that is only missing keeps its history for a month", () => {
  const { root, use, worktree, ownerFiles, kept } = repository();
  worktree("tree");
  renameSync(join(root, "tree"), join(root, "unmounted"));
  use();
  expect(kept()).toEqual({ histories: 2, indexes: 1 });

  for (const file of ownerFiles())
    writeFileSync(
      file,
      readFileSync(file, "utf8").replace(/\d{13}(?=\s*})/, (time) => time - 31 * 86_400_000),
    );
  use();

  expect(kept()).toEqual({ histories: 1, indexes: 1 });
});
