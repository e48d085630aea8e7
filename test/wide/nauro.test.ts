import { execFileSync } from "node:child_process";
import { cpSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { filesUnder, project, sandbox, writeFile } from "../support/sandbox.ts";

/** The real Nauro, with a project of its own in the sandbox's repository. */
function nauroIn({ repo, root, env }) {
  const executable = process.env.PRECEDENT_TEST_NAURO;
  if (!executable) throw new Error("Set PRECEDENT_TEST_NAURO to the path of the nauro executable.");
  const home = join(root, "nauro-home");
  const run = (...args) =>
    execFileSync(executable, args, { cwd: repo, env: { ...env, NAURO_HOME: home }, encoding: "utf8", stdio: "pipe" });
  run("init", "seeds");
  const [id] = readdirSync(join(home, "projects"));
  return { id, folder: join(home, "projects", id), run, json: (...args) => JSON.parse(run(...args)) };
}

const MADR = `---
status: accepted
date: 15 March 2026
---
# Print labels on the server

## Considered Options

* Render in the browser
* Render on the server

## Decision Outcome

Chosen option: "Render on the server", because the label printer takes only PDF.

## Rejected Alternatives

* Handwriting: nobody can read it

\`\`\`md
## Decision
`;

test("Nauro reads and finds the decisions that we proposed, updated, superseded, imported and annotated", () => {
  const ours = project();
  ours.decide("Keep seeds in SQLite");
  ours.decide("Keep seeds in PostgreSQL", {
    rejected: { MongoDB: "Loans need transactions." },
    args: ["--operation", "supersede", "--affected-decision-id", "1"],
  });
  ours.run([
    "propose-decision",
    "Backups now run every night.",
    "--operation",
    "update",
    "--affected-decision-id",
    "2",
  ]);
  writeFile(join(ours.repo, "adr/0000-record.md"), "# Record decisions\n\nWe write down what we settle.");
  writeFile(join(ours.repo, "adr/0007-stickers.md"), "# Use stickers\n\nStatus: superseded by ADR-8\n\nCheap enough.");
  writeFile(join(ours.repo, "adr/0008-labels.md"), MADR);
  ours.run(["import", "--adr", "adr"]);
  const triggers = ["--rule", "Don't: use “MongoDB” # ever", "--applies-when", "yes", "--files-added", "*.sql"];
  ours.run(["annotate-decision", "2", ...triggers, "--avoid", "@mongo/client"]);
  ours.run(["config", "set", "decisions.approval", "queue"]);
  ours.run(["annotate-decision", "2", "--avoid", "Redis", "--rule", ""]);

  const nauro = nauroIn(ours);
  rmSync(join(nauro.folder, "decisions"), { recursive: true });
  cpSync(join(ours.folder, "decisions"), join(nauro.folder, "decisions"), { recursive: true });

  const listed = nauro.json("list-decisions", "--include-superseded").decisions;
  expect(listed.map(({ number, status }) => `${number} ${status}`)).toEqual([
    "8 active",
    "7 superseded",
    "2 active",
    "1 superseded",
    "0 active",
  ]);
  expect(nauro.json("search-decisions", "backups").results[0].number).toBe(2);
  expect(nauro.json("check-decision", "Switch to MongoDB").related_decisions[0]).toMatchObject({
    id: "decision-002",
    supersedes: "1",
  });
  expect(nauro.json("check-decision", "Render labels in the browser").related_decisions[0]).toMatchObject({
    id: "decision-008",
    date: "2026-03-15",
    supersedes: "7",
    rationale_preview: 'Chosen option: "Render on the server", because the label printer takes only PDF.',
  });
});

test("a project that Nauro wrote comes over whole", () => {
  const box = sandbox();
  const nauro = nauroIn(box);
  const rejected = JSON.stringify([{ alternative: "MongoDB", reason: "Loans need transactions." }]);
  nauro.run("propose-decision", "One file is easy to back up.", "--title", "Keep seeds in SQLite");
  nauro.run(
    ...["propose-decision", "Two branches now write at once.", "--title", "Keep seeds in PostgreSQL"],
    ...["--operation", "supersede", "--affected-decision-id", "2", "--rejected", rejected],
  );
  nauro.run("flag-question", "Do we lend bulbs?");
  nauro.run("update-state", "Building the loan form.");
  const original = filesUnder(nauro.folder);

  const { project: imported } = box.json(["import", "--nauro", nauro.folder]);

  expect(imported).toMatchObject({ id: nauro.id, name: "seeds" });
  expect(filesUnder(nauro.folder)).toEqual(original);
  const documents = (files) => new Map([...files].filter(([path]) => path.endsWith(".md")));
  expect(documents(filesUnder(imported.store_path))).toEqual(documents(original));
  const versions = (log) => log.map(({ version }) => version);
  expect(versions(box.json(["log"])).slice(1)).toEqual(versions(nauro.json("log", "--json")));
  const ids = (events) => events.map(({ event_id: id }) => id);
  expect(ids(box.json(["journal"])).slice(0, -1)).toEqual(ids(nauro.json("journal")));
  expect(box.json(["list-decisions"]).decisions).toMatchObject(nauro.json("list-decisions").decisions);
  expect(box.text(["check-decision", "Move the seeds to MongoDB"])).toMatch(/D003.*Loans need transactions/s);
  expect(box.text(["get-context"])).toMatch(/loan form.*lend bulbs/s);
});

test("Nauro reads a decision that notes which others it refers to", () => {
  const ours = project({ initArgs: ["--in-repo"] });
  ours.decide("Cache in Redis");
  const path = ours.decide("Cache in Varnish", { args: ["--operation", "supersede", "--affected-decision-id", "1"] });
  const nauro = nauroIn(sandbox());
  rmSync(join(nauro.folder, "decisions"), { recursive: true });
  cpSync(join(ours.folder, "decisions"), join(nauro.folder, "decisions"), { recursive: true });

  expect(ours.read(path)).toContain("refers_to:\n- 001-cache-in-redis@");
  expect(nauro.json("list-decisions").decisions).toMatchObject([{ number: 2, title: "Cache in Varnish" }]);
});
