import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { project, sandbox, writeFile } from "./support/sandbox.ts";

/** A repository that holds its record, with D001 and Q1 on `main`. Without `driver`, git merges on its own. */
function team({ driver = true } = {}) {
  const box = project({ initArgs: ["--in-repo"] });
  const commit = () => {
    box.git(["add", "-A"]);
    box.git(["commit", "-qm", "Work"]);
  };
  const first = box.decide("Queue jobs in PostgreSQL", { rejected: { Kafka: "Too much to run." } });
  box.run(["flag-question", "Who is on call?"]);
  commit();
  /** Does `theirs` on the branch `work` and `ours` on `main`, where it ends. */
  const diverge = (ours, theirs) => {
    for (const [checkout, work] of [
      [["-b", "work"], theirs],
      [["main"], ours],
    ]) {
      box.git(["checkout", "-q", ...checkout]);
      work();
      commit();
    }
    if (!driver) rmSync(join(box.repo, ".git/info/attributes"));
  };
  return { ...box, commit, diverge, first };
}

test("a fresh clone, a worktree and each branch have their own record, and git sees only documents", () => {
  const { root, git, decide, commit, json, run, repo } = team();
  const agents = readFileSync(join(repo, "AGENTS.md"), "utf8");
  const titles = (options) => json(["list-decisions"], options).decisions.map(({ title }) => title);
  git(["worktree", "add", "-q", "../tree"]);
  decide("Bill monthly");
  commit();
  git(["clone", "-q", ".", "../clone"]);
  const elsewhere = { cwd: join(root, "clone"), env: { PRECEDENT_HOME: join(root, "ci-home") } };

  expect(titles(elsewhere)).toEqual(["Bill monthly", "Queue jobs in PostgreSQL"]);
  expect(titles({ cwd: join(root, "tree") })).toEqual(["Queue jobs in PostgreSQL"]);
  git(["checkout", "-q", "HEAD~"]);
  expect(titles()).toEqual(["Queue jobs in PostgreSQL"]);
  run(["note", "Ship on Tuesdays"], elsewhere);
  expect(git(["check-attr", "merge", ".precedent/record/stack.md"], elsewhere.cwd)).toContain("merge: precedent");
  expect(git(["status", "--short", "--ignored", "-uall"], elsewhere.cwd)).toBe(
    "?? .precedent/record/decisions/003-ship-on-tuesdays.md",
  );
  expect(readFileSync(join(root, "clone/AGENTS.md"), "utf8")).toBe(agents);
});

test("an existing record is copied into the repository, and its old folder is kept", () => {
  const { decide, json, folder, repo, id } = project();
  const path = decide("Bill monthly");
  for (const _ of [1, 2])
    expect(json(["init", "--in-repo"])).toMatchObject({ id, store_path: join(repo, ".precedent/record") });
  expect([join(folder, path), join(repo, ".precedent/record", path)].map(existsSync)).toEqual([true, true]);
  expect(readFileSync(join(repo, "AGENTS.md"), "utf8")).not.toContain("Bill monthly");
});

test("adopt keeps what it takes over in the repository, and undoing it leaves the record working", () => {
  const { repo, run, text } = sandbox();
  writeFile(join(repo, "CLAUDE.md"), "- Always bill monthly.\n");
  run(["adopt", "--in-repo", "--yes", "--no-setup-and-skills"]);
  expect(readdirSync(join(repo, ".precedent/record/conventions"))).toEqual([
    expect.stringMatching(/-always-bill-monthly.md$/),
  ]);
  run(["adopt", "--remove"]);
  expect(text(["list-conventions"])).toContain("Always bill monthly");
});

test.each(["", "decisions", "history", "history/staged"])("a link at record/%s is refused", (part) => {
  const { root, folder, attempt } = team();
  const outside = join(root, "outside");
  writeFile(join(outside, "keep.txt"), "Mine");
  mkdirSync(join(folder, part), { recursive: true });
  rmSync(join(folder, part), { recursive: true });
  symlinkSync(outside, join(folder, part));
  expect(attempt(["note", "Ship on Tuesdays"]).stderr).toContain("symbolic link");
  expect(readdirSync(outside)).toEqual(["keep.txt"]);
});

test.each([
  ["a merge", true, [["merge", "work"]]],
  ["a merge with no driver", false, [["merge", "work"]]],
  ["a merge that is not committed yet", true, [["merge", "--no-commit", "work"]]],
  [
    "merging main into the branch",
    true,
    [
      ["checkout", "work"],
      ["merge", "main"],
    ],
  ],
  ["a rebase", true, [["rebase", "main", "work"]]],
  [
    "a squash",
    true,
    [
      ["merge", "--squash", "work"],
      ["commit", "-m", "Squashed"],
    ],
  ],
])(
  "after %s, both sides' decisions and questions exist and references keep their meaning",
  { tags: "soak" },
  (_name, driver, steps) => {
    const { diverge, decide, run, git, json, read, write, commit, first } = team({ driver });
    diverge(
      () => {
        run(["flag-question", "Does D2 cover refunds?"]);
        decide("Bill monthly", { rationale: "Invoices are cheaper so. Q2 is still open." });
        write("context/billing.md", "Follow D002.\n");
      },
      () => {
        run(["flag-question", "Which region?"]);
        decide("Queue jobs in SQS", {
          rationale: "The database is full. This answers Q2.",
          args: ["--operation", "supersede", "--affected-decision-id", "1", "--resolves-questions", "Q2"],
        });
        commit();
        write("context/queue.md", "Follow D002.\n");
      },
    );
    // A common setting, which names a file that most repositories lack.
    git(["config", "--global", "blame.ignoreRevsFile", ".git-blame-ignore-revs"]);
    for (const step of steps) git(step);
    expect(json(["repair", "--yes"])).toMatchObject({ findings: [], unsure: [] });

    expect(read("decisions/002-bill-monthly.md")).toContain("Q2 is still open");
    expect(read("decisions/003-queue-jobs-in-sqs.md")).toMatch(/formerly: D002.*# 003 — .*answers Q3/s);
    expect(read(first)).toContain("superseded_by: '3'");
    expect([read("context/billing.md"), read("context/queue.md")]).toEqual(["Follow D002.\n", "Follow D003.\n"]);
    expect(read("open-questions.md")).toMatch(
      /- \[Q2\] Does D2 cover.*Resolved by D3 .* \[Q3\] Which region\? \(formerly Q2\)/s,
    );
    expect(run(["repair"])).toContain("Nothing to repair");
  },
);

const superseding = (number) => ({ args: ["--operation", "supersede", "--affected-decision-id", String(number)] });

/** The branch `stacked` does `work` on top of a D002 that `main` has since renumbered to D003. */
function stacked(work, { squash = false } = {}) {
  const box = team();
  box.diverge(
    () => box.decide("Log as JSON"),
    () => box.decide("Cache in Redis"),
  );
  box.git(["checkout", "-qb", "stacked", "work"]);
  work(box);
  box.commit();
  box.git(["checkout", "-q", "main"]);
  box.git(["merge", squash ? "--squash" : "--no-edit", "work"]);
  box.run(["repair", "--yes"]);
  box.commit();
  return box;
}

test.each([
  ["merged", ["merge", "stacked"], {}],
  ["rebased", ["rebase", "main", "stacked"], {}],
  ["merged after a squash", ["merge", "stacked"], { squash: true }],
  ["written with no refers_to", ["rebase", "main", "stacked"], { isBare: true }],
])(
  "a stacked branch, %s, supersedes the decision that it meant",
  { tags: "soak" },
  (_name, step, { squash, isBare }) => {
    const { git, json, read } = stacked(
      ({ decide, read, write }) => {
        const path = decide("Cache in Varnish", { rationale: "It replaces D2 since it is nearer.", ...superseding(2) });
        if (isBare) write(path, read(path).replace(/refers_to:\n.*\n/, ""));
        write("context/cache.md", "See D2, on Azure D2 machines.\n");
      },
      { squash },
    );
    git(step);

    expect(json(["repair", "--yes"])).toMatchObject({ findings: [], unsure: ["D2 in context/cache.md"] });
    expect(json(["list-decisions", "--include-superseded"]).decisions).toMatchObject([
      { number: 4, title: "Cache in Varnish", status: "active" },
      { number: 3, title: "Cache in Redis", superseded_by: "4" },
      { number: 2, title: "Log as JSON", status: "active" },
      { number: 1 },
    ]);
    expect(read("decisions/004-cache-in-varnish.md")).toMatch(/supersedes: '3'.*replaces D3 since/s);
    expect(read("context/cache.md")).toBe("See D3, on Azure D2 machines.\n");
  },
);

test("a stacked proposal keeps its meaning where git has forgotten the branch", () => {
  const { git, commit, attempt, run, read } = stacked(({ decide, run }) => {
    run(["config", "set", "decisions.approval", "queue"]);
    decide("Cache in Varnish", superseding(2));
  });
  git(["merge", "--squash", "stacked"]);
  commit();
  git(["branch", "-D", "stacked"]);
  git(["reflog", "expire", "--expire=all", "--all"]);

  expect(attempt(["validate"]).stdout).toContain("names D002, but means decisions/003-cache-in-redis.md");
  run(["approve", "003-cache-in-varnish"]);
  run(["repair", "--yes"]);
  expect(read("decisions/002-log-as-json.md")).toContain("status: active");
  expect(read("decisions/003-cache-in-redis.md")).toContain("superseded_by: '4'");
});

test("before repair, a reply names the true successor and warns of the shared number", () => {
  const { diverge, decide, git, repo, run, text } = team();
  diverge(
    () => decide("Log as JSON"),
    () => decide("Use SQS", superseding(1)),
  );
  git(["merge", "work"]);
  expect(text(["check-decision", "Queue jobs in Kafka"])).toMatch(
    /- D002 .*“Use SQS”.*replaces D001.*Warning: Several decisions have the number D002/s,
  );
  for (const command of [["search-decisions", "JSON"], ["get-context"]])
    expect(text(command)).toContain("Warning: Several decisions have the number D002");
  const input = JSON.stringify({ session_id: "s", cwd: repo, hook_event_name: "SessionStart" });
  expect(run(["hook", "session-start"], { input })).toContain("Several decisions have the number D002");
});

test("the number of a removed decision is not given out again, in any clone", () => {
  const { commit, decide, git, repo } = team();
  const decisions = join(repo, ".precedent/record/decisions");
  decide("Log as JSON");
  decide("Cache in Redis");
  commit();
  // A corrected number was never a removed decision's.
  git(["mv", join(decisions, "002-log-as-json.md"), join(decisions, "900-log-as-json.md")]);
  commit();
  git(["mv", join(decisions, "900-log-as-json.md"), join(decisions, "002-log-as-json.md")]);
  rmSync(join(decisions, "003-cache-in-redis.md"));
  commit();

  const other = sandbox();
  const clone = join(other.repo, "../clone");
  other.git(["clone", "-q", repo, clone]);
  const propose = (title) =>
    other.run(["propose-decision", `${title}, after weighing it up.`, "--title", title, "--format", "text"], {
      cwd: clone,
    });
  expect(propose("Indent with tabs")).toContain("D004");
  other.git(["-C", clone, "add", "-A"]);
  other.git(["-C", clone, "commit", "-qm", "Work"]);
  rmSync(join(clone, ".precedent/record/decisions/004-indent-with-tabs.md"));
  expect(propose("Deploy on Fridays")).toContain("D005");
});

test("two successors of one decision are named in every reply about them", () => {
  const { diverge, decide, git, run, text } = team();
  diverge(
    () => decide("Use Redis", superseding(1)),
    () => decide("Use SQS", superseding(1)),
  );
  git(["merge", "work"]);
  run(["repair", "--yes"]);
  for (const command of [
    ["check-decision", "Queue jobs in Kafka"],
    ["get-decision", "3"],
    ["list-decisions"],
    ["search-decisions", "SQS"],
    ["get-context"],
  ])
    expect(text(command)).toContain("D002 and D003 each supersede D001");
});

test.each([
  ["merge", "work"],
  ["rebase", "main", "work"],
])("after a %s, two decisions with one number and title both exist", (...step) => {
  const { diverge, decide, git, json, read } = team();
  diverge(
    () => decide("Logging", { rationale: "Logs are JSON lines for the collector." }),
    () => decide("Logging", { rationale: "Logs are plain text for people.", ...superseding(1) }),
  );
  expect(() => git(step)).toThrow();
  expect(json(["repair", "--yes"]).findings).toEqual([]);
  expect(read("decisions/002-logging.md")).toContain("JSON lines");
  expect(read("decisions/003-logging.md")).toContain("plain text");
  expect(json(["get-decision", "1"]).latest).toBe(3);
});

test("with no driver, repair merges what git could not", () => {
  const { diverge, run, git, read, json } = team({ driver: false });
  diverge(
    () => {
      run(["update-state", "Billing is done."]);
      run(["flag-question", "--resolved-by", "1", "--targets", "Q1"]);
      run(["flag-question", "Which currency?"]);
    },
    () => {
      run(["update-state", "Search is begun."]);
      run(["flag-question", "Which region?"]);
    },
  );
  expect(() => git(["merge", "work"])).toThrow();
  expect(json(["repair", "--yes"]).findings).toEqual([]);
  expect(read("state_current.md")).toContain("Billing is done.\n\nSearch is begun.");
  expect(run(["questions"])).toMatch(/^(?!.*on call).*Q2.*Which currency.*Q3.*Which region/s);
});

test("a file that is not UTF-8 is merged by git, so neither side is dropped", () => {
  const { diverge, write, commit, git, folder } = team();
  const notes = (first, last) => Buffer.from(`${first}\n\nBetween.\n\n${last}\n`, "latin1");
  write("context/notes.md", notes("First.", "Last."));
  commit();
  diverge(
    () => write("context/notes.md", notes("Ours.", "Last.")),
    () => write("context/notes.md", notes("First.", "Café.")),
  );
  git(["merge", "work"]);
  expect(readFileSync(join(folder, "context/notes.md"))).toEqual(notes("Ours.", "Café."));
});

test.each([true, false])("superseding and amending one decision is left to a person (driver: %s)", (driver) => {
  const { diverge, decide, run, git, read, text, first } = team({ driver });
  diverge(
    () => decide("Queue jobs in SQS", { args: ["--operation", "supersede", "--affected-decision-id", "1"] }),
    () =>
      run([
        "propose-decision",
        "Retries go to a second table.",
        "--operation",
        "update",
        "--affected-decision-id",
        "1",
      ]),
  );
  expect(() => git(["merge", "work"])).toThrow();
  expect(run(["repair", "--yes"])).toMatch(new RegExp(`need a person:\n${first}: It holds merge conflict markers`));
  expect(read(first)).toMatch(/superseded_by: '2'.*Retries go to a second table/s);
  expect(text(["check-decision", "Queue the jobs in SQS"])).toMatch(new RegExp(`- D002.*Warning: ${first}`, "s"));
});

test("a branch cannot excuse itself by changing the decision", () => {
  const { git, run, repo, commit, attempt, folder, first } = team();
  git(["checkout", "-qb", "work"]);
  run(["retire", "1"]);
  writeFile(join(repo, "jobs.py"), "import kafka\n");
  const exitCode = (...args) => attempt(["check-diff", "--fail-on", "rejected", ...args]).status;
  expect(exitCode()).toBe(0);
  commit();
  expect(attempt(["check-diff", "--base", "main"]).stdout).toContain('"matched": "kafka"');
  rmSync(join(folder, first));
  expect(exitCode("--base", "main")).toBe(1);
});
