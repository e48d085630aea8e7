import { existsSync, rmSync, symlinkSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { filesUnder, project, writeFile } from "./support/sandbox.ts";

function shop(options = {}) {
  const box = project(options);
  const put = (path, text) => writeFile(join(box.repo, path), text);
  const commit = () => {
    box.git(["add", "-A"]);
    box.git(["commit", "-qm", "Work"]);
  };
  put("src/jobs/run.ts", Array.from({ length: 30 }, (_, at) => `step(${at});\n`).join(""));
  commit();
  box.decide("Queue jobs in PostgreSQL", {
    rejected: { Kafka: "Too much to run." },
    args: ["--files-affected", "src/jobs"],
  });
  commit();
  const places = (...args) => box.json(["check-diff", ...args]).rejected.map(({ path, line }) => `${path}:${line}`);
  return { ...box, put, commit, places };
}

test("uncommitted, staged and branch work are each checked, with file and line", () => {
  const { put, git, commit, places, attempt, repo, text } = shop();
  utimesSync(join(repo, "src/jobs/run.ts"), 1, 1);
  expect(text(["check-diff"])).toBe("There are no changes to check.\n");
  git(["checkout", "-qb", "work"]);
  put("committed.py", "import kafka\n");
  commit();
  put("stagé d.py", "\n\nfrom kafka import Producer\n");
  git(["add", "-A"]);
  put("new/package.json", '{\r\n  "dependencies": {\r\n    "kafkajs": "2"\r\n  }\r\n}\r\n');
  put("logo.png", Buffer.from([0, 255, 1]));
  symlinkSync("committed.py", join(repo, "link.py"));

  expect(places()).toEqual(["stagé d.py:3", "new/package.json:3"]);
  expect(places("--staged")).toEqual(["stagé d.py:3"]);
  expect(places("--base", "main", "--cwd", "new")).toEqual(["committed.py:1", "stagé d.py:3", "new/package.json:3"]);
  expect(attempt(["check-diff"]).status).toBe(0);
  const failed = attempt(["check-diff", "--fail-on", "rejected", "--format", "sarif"]);
  expect([failed.status, JSON.parse(failed.stdout).runs[0].results.length]).toEqual([1, 2]);
  expect(attempt(["check-diff", "--fail-on", "anything"]).status).toBe(2);
});

test("moving a file out of a governed folder is reported, and fails nothing", () => {
  const { git, json } = shop();
  git(["mv", "src/jobs/run.ts", "src/run.ts"]);
  expect(json(["check-diff", "--fail-on", "rejected"]).governing).toMatchObject([
    { id: "decision-001", files: [{ path: "src/jobs/run.ts", pattern: "src/jobs" }] },
  ]);
});

test("a diff needs no checkout, on standard input or over MCP", async () => {
  const { root, id, text, connect, attempt } = shop();
  const diff = "--- /dev/null\n+++ b/src/jobs/a.py\n@@ -0,0 +1 @@\n+import kafka\n";
  const printed = text(["check-diff", "-", "--project", id], { cwd: root, input: diff });
  expect(printed).toMatch(/- D001 .*\n.*src\/jobs\/a\.py:1 imports kafka\n.*Too much to run/);
  expect(await (await connect()).call("check_diff", { diff })).toBe(printed.trimEnd());
  expect(attempt(["check-diff", "--project", id], { cwd: root }).stderr).toContain("no git checkout");
});

test("neither a ref nor the repository's config makes git write a file or run a program", () => {
  const { root, put, git, attempt, places, run } = shop();
  const marker = join(root, "ran");
  for (const key of [
    "core.fsmonitor",
    "diff.external",
    "diff.x.textconv",
    "diff.x.command",
    "filter.x.clean",
    "filter.x.process",
  ])
    git(["config", key, `touch '${marker}'; cat`]);
  git(["config", "filter.x.required", "true"]);
  put(".gitattributes", "* diff=x filter=x\n*.ts -diff -filter\n");
  put("src/jobs/run.ts", 'import "kafkajs";\n');
  expect(places()).toEqual(["src/jobs/run.ts:1"]);
  run(["review"]);
  expect(attempt(["check-diff", `--base=--output=${marker}`]).stderr).toContain("is not a branch, tag or commit");
  expect(existsSync(marker)).toBe(false);
});

test("a project in a subfolder sees its own files, named as git names them", () => {
  const { repo, put, run, json } = shop();
  put("api/src/a.py", "import celery\n");
  put("web/src/a.py", "import celery\n");
  const cwd = join(repo, "api");
  run(["init", "api", "--add-repo", cwd]);
  const rejected = JSON.stringify([{ alternative: "Celery", reason: "Needs a broker." }]);
  run(
    [
      "propose-decision",
      "Cron is enough for three jobs.",
      "--title",
      "Use cron",
      "--rejected",
      rejected,
      "--files-affected",
      "src",
    ],
    { cwd },
  );
  expect(json(["check-diff"], { cwd })).toMatchObject({
    rejected: [{ path: "api/src/a.py" }],
    governing: [{ files: [{ path: "api/src/a.py" }] }],
  });
});

test("review finds files that are gone or rewritten and decisions that look alike, and changes nothing", () => {
  const { put, commit, decide, json, repo, folder } = shop();
  put("src/jobs/more.ts", "more();\n".repeat(100));
  put("old.sql", "select 1;\n");
  commit();
  decide("Money is an integer of cents", {
    rationale: "Floats round wrongly when we add up.",
    args: ["--files-affected", "*.sql"],
  });
  expect(json(["review"])).toMatchObject({ stale: [], duplicates: [] });

  decide("PostgreSQL is the job queue", { rationale: "One database is all that we can look after." });
  put("src/jobs/run.ts", "rewritten();\n");
  rmSync(join(repo, "old.sql"));
  const before = filesUnder(folder);
  expect(json(["review"])).toMatchObject({
    stale: [
      { id: "decision-001", rewritten: { lines: 30, replaced: 30 } },
      { id: "decision-002", files_gone: ["*.sql"] },
    ],
    duplicates: [[{ id: "decision-001" }, { id: "decision-003" }]],
  });
  expect(filesUnder(folder)).toEqual(before);
});

test("a folder that has become a file is checked and reviewed like any other change", () => {
  const { put, repo, places, text } = shop();
  rmSync(join(repo, "src/jobs"), { recursive: true });
  put("src/jobs", "A note.\n");
  put("send.py", "import kafka\n");

  expect(places()).toEqual(["send.py:1"]);
  expect(text(["review"])).toContain("D001");
});

test("a partial clone fetches what it lacks, but not for a model, or if its settings name a program", async () => {
  const { root, repo, env, git, put, commit, attempt, connect } = shop();
  git(["config", "uploadpack.allowFilter", "true"]);
  git(["config", "uploadpack.allowAnySHA1InWant", "true"]);
  git(["checkout", "-qb", "work"]);
  put("src/jobs/run.ts", 'import "kafkajs";\n');
  put("package.json", '{"dependencies": {"pg": "8.0.0"}}\n');
  commit();
  const cwd = join(root, "partial");
  git(["clone", "-q", "--filter=tree:0", pathToFileURL(repo).href, cwd]);
  git(["remote", "set-url", "origin", `host:${repo}`], cwd);
  // An ssh that runs its command here.
  const ssh = { GIT_SSH_COMMAND: `sh -c 'eval "$2"' --`, GIT_SSH_VARIANT: "simple" };
  const check = (more) => attempt(["check-diff", "--base", "origin/main", "--fail-on", "rejected"], { cwd, env: more });

  expect(check({ GIT_TEST_ASSUME_DIFFERENT_OWNER: "1" }).stderr).toMatch(/another user.*safe\.directory/s);
  git(["config", "remote.origin.uploadpack", `touch ${root}/ran; git-upload-pack`], cwd);
  expect(check(ssh).stderr).toMatch(/partial clone.*`git diff --stat \w+`/s);
  expect(existsSync(join(root, "ran"))).toBe(false);
  git(["config", "--unset", "remote.origin.uploadpack"], cwd);
  Object.assign(env, ssh);
  expect(await (await connect({ cwd })).call("check_diff", { base: "origin/main" })).toContain("partial clone");
  expect(check(ssh)).toMatchObject({ status: 1, stdout: expect.stringContaining("kafkajs") });
});

test("a submodule's files are governed, from inside it and from around it", () => {
  const { root, repo, git, put, commit, json } = shop();
  const source = join(root, "library");
  git(["init", "-q", source]);
  writeFile(join(source, "a.py"), "pass\n");
  for (const args of ["add a.py", "commit -qm First"]) git(["-C", source, ...args.split(" ")]);
  git(["-c", "protocol.file.allow=always", "submodule", "-q", "add", source, "src/jobs/library"]);
  commit();
  const cwd = join(repo, "src/jobs/library");
  const finding = (path) => ({ rejected: [{ path }], governing: [{ files: [{ path }] }] });

  put("src/jobs/library/a.py", "import kafka\n");
  expect(json(["check-diff"], { cwd })).toMatchObject(finding("a.py"));
  expect(json(["check-diff"])).toMatchObject(finding("src/jobs/library/a.py"));
  git(["-C", cwd, "commit", "-qam", "Second"]);
  git(["add", "-A"]);
  expect(json(["check-diff", "--staged"]).governing[0].files.map(({ path }) => path)).toContain(
    "src/jobs/library/a.py",
  );
});

test("a file that a filter encrypts has not changed by being touched", () => {
  const { repo, git, put, commit, json } = shop();
  git(["config", "filter.crypt.clean", "tr a-z n-za-m"]);
  put(".gitattributes", "secret.py filter=crypt\n");
  put("src/jobs/secret.py", "import kafka\n");
  utimesSync(join(repo, "src/jobs/secret.py"), 1, 1);
  commit();
  utimesSync(join(repo, "src/jobs/secret.py"), 2, 2);
  expect(json(["check-diff"])).toMatchObject({ files_changed: 0 });
  put("src/jobs/secret.py", "import kafka\nkey = 1\n");
  expect(json(["check-diff"])).toMatchObject({ files_changed: 1, rejected: [], governing: [{ id: "decision-001" }] });
});

test("review notices that a decision's tool has left, and not while something still uses it", () => {
  const { put, commit, decide, json, text } = shop();
  put("package.json", '{ "dependencies": { "date-fns": "4", "pg": "8" } }');
  commit();
  decide("Format dates with date-fns");
  put("package.json", "{}");
  put("compose.yaml", "services:\n  db:\n    image: postgres:17\n");
  commit();
  expect(json(["review"]).stale).toMatchObject([{ id: "decision-002", tool_gone: { name: "date-fns" } }]);
  expect(text(["review"])).toContain("Nothing uses date-fns any more");
});
