import { renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { startHub } from "./support/hub.ts";
import { replicaOf } from "./support/replicas.ts";
import { project, writeFile } from "./support/sandbox.ts";

/** A member's calls. Each write gives the version that it made. */
function actingAs(member) {
  const write = async (name, input) => {
    await member.call(name, input);
    return (await member.call("list_versions", { limit: 1 })).versions[0].version;
  };
  const decide = (title, more) => write("propose_decision", { title, rationale: `We weighed it: ${title}.`, ...more });
  return {
    ...member,
    write,
    decide,
    supersede: (number, title) => decide(title, { operation: "supersede", affected_decision_id: String(number) }),
    update: (number, rationale) =>
      write("propose_decision", { operation: "update", affected_decision_id: String(number), rationale }),
    ask: (question) => write("flag_question", { question }),
    answer: (id, number) => write("flag_question", { resolved_by: number, targets: [id] }),
    undo: (version, through) => member.call("undo", { version, through }),
    inTheWayOf: async (version) =>
      (await member.attempt("undo", { version })).envelope.in_the_way?.map((one) => one.version),
    read: async (path) => (await member.call("get_raw_file", { path })).content,
    statuses: async () =>
      (await member.call("list_decisions", { include_superseded: true })).decisions
        .toSorted((a, b) => a.number - b.number)
        .map(({ status }) => status),
  };
}

async function team() {
  const hub = await startHub();
  const [ana, ben] = [await hub.member("ana"), await hub.member("ben")].map(actingAs);
  return { hub, ana, ben };
}

describe("on a hub", () => {
  test("a wrong update goes, a later good one stays, and the undo can itself be undone", async () => {
    const { ana, ben } = await team();
    await ana.decide("Queue", { rejected: [{ alternative: "Kafka", reason: "A cluster to run" }] });
    const wrong = await ana.update(1, "Never retry.\n\nNot even once.");
    await ben.update(1, "Jobs time out after a minute.");
    const whole = await ana.read("decisions/001-queue.md");

    const { new_version: undone } = await ana.undo(wrong);
    expect(await ana.read("decisions/001-queue.md")).toBe(whole.replace(/\*Update \(v2\).*Not even once.\n\n/s, ""));
    expect((await ana.undo(wrong)).files).toEqual([]);
    await ana.undo(undone);
    expect(await ana.read("decisions/001-queue.md")).toBe(whole);
    expect((await ana.undo(wrong)).files).toEqual(["decisions/001-queue.md"]);
  });

  test("one question or answer goes, and the others stay as they are", async () => {
    const { ana, ben } = await team();
    await ana.decide("Queue");
    await ana.ask("Which queue?");
    const wrong = await ana.ask("Which font?");
    await ben.ask("Which broker?");
    const firstAnswer = await ben.answer("Q1", 1);
    const secondAnswer = await ben.answer("Q3", 1);
    const whole = await ana.read("open-questions.md");

    await ana.undo(wrong);
    expect(await ana.read("open-questions.md")).toBe(whole.replace("- [Q2] Which font?\n", ""));
    await ana.undo(firstAnswer);
    expect(await ana.read("open-questions.md")).toMatch(
      /^# Open Questions\s+- \[Q1\] Which queue\?\n\n## Resolved\n\n- \[Resolved by D1 .*\] \[Q3\] Which broker\?\n$/,
    );
    expect(await ana.inTheWayOf(wrong + 1)).toEqual([secondAnswer]);
  });

  test("undoing the edit or the approval of a supersession leaves one decision in force", async () => {
    const { hub, ana } = await team();
    await ana.decide("Deploy weekly");
    await actingAs(await hub.member("bot", { agent: "developer" })).call("propose_decision", {
      title: "Release on merge",
      rationale: "Small changes are safer.",
      operation: "supersede",
      affected_decision_id: "1",
    });
    const edit = await ana.write("edit_proposal", {
      decision: 2,
      title: "Release on merge",
      rationale: "Reworded badly here.",
    });
    const approval = await ana.write("approve", { decision: 2 });

    await ana.undo(edit);
    expect(await ana.statuses()).toEqual(["superseded", "active"]);
    expect(await ana.read("decisions/002-release-on-merge.md")).toContain("Small changes are safer.");
    await ana.undo(approval);
    expect(await ana.statuses()).toEqual(["active", "proposed"]);
    await ana.call("approve", { decision: 2 });
    expect(await ana.statuses()).toEqual(["superseded", "active"]);
  });

  test("later work that builds on a change is named, and goes only as far as was agreed", async () => {
    const { ana, ben } = await team();
    await ana.decide("Deploy weekly");
    await ana.ask("How often?");
    const first = await ana.supersede(1, "Deploy daily");
    const answer = await ben.answer("Q1", 2);
    await ben.decide("Encrypt backups");
    expect(await ana.inTheWayOf(first)).toEqual([answer]);

    const second = await ben.supersede(2, "Release on merge");
    const refused = await ana.attempt("undo", { version: first, through: answer });
    expect(refused.text).toMatch(new RegExp(`D004 supersedes D002 +\\(ben\\).*--through ${second}`, "s"));
    expect(await ana.statuses()).toEqual(["superseded", "superseded", "active", "active"]);
    expect((await ana.undo(first, second)).undone.map(({ version }) => version)).toEqual([first, answer, second]);
    expect(await ana.statuses()).toEqual(["active", "active"]);
    expect(await ana.read("open-questions.md")).not.toContain("Resolved");
  });

  test("a decision does not come back into force beside its predecessor", async () => {
    const { ana } = await team();
    await ana.decide("Deploy weekly");
    await ana.supersede(1, "Deploy daily");
    const retirement = await ana.write("retire", { decision: 2 });
    const revival = await ana.write("restore", { target: "D1" });

    expect(await ana.inTheWayOf(retirement)).toEqual([revival]);
  });

  test("an edit of a memory goes unless it was rewritten, and only its author may undo its creation", async () => {
    const { ana, ben } = await team();
    const created = await ana.write("store_memory", { title: "Mirror", content: "It is slow.\nIt is in Oslo." });
    const [{ id }] = (await ana.call("list_memories")).memories;
    const first = await ana.write("update_memory", { id, content: "It is fast.\nIt is in Oslo." });
    const second = await ben.write("update_memory", { id, content: "It is fast.\nIt is in Bergen." });

    await ana.undo(first);
    expect((await ana.call("get_memory", { id })).content).toBe("It is slow.\nIt is in Bergen.");
    const third = await ana.write("update_memory", { id, content: "It is slow.\nIt is in Bergen, Norway." });
    expect(await ben.inTheWayOf(second)).toEqual([third]);
    expect((await ben.attempt("undo", { version: created, through: third })).status).toBe(403);
  });

  test("the number of a removed question or decision is not given out again", async () => {
    const { ana } = await team();
    const first = await ana.ask("Which queue?");
    await ana.decide("Queue");
    const { new_version: undone } = await ana.undo(await ana.ask("Which font?"));
    await ana.undo(await ana.ask("Which broker?"));
    await ana.undo(undone);
    expect(await ana.read("open-questions.md")).toContain("[Q2] Which font?");

    await ana.call("restore", { to: first - 1 });
    expect((await ana.call("restore", { to: first - 1 })).restored).toEqual([]);
    expect((await ana.call("flag_question", { question: "Which region?" })).question_id).toBe("Q4");
    await ana.decide("Use tabs");
    expect(await ana.read("decisions/002-use-tabs.md")).toContain("# 002");
  });
});

describe("in a replica", { tags: "soak" }, () => {
  const hintIn = (reply) => /To undo it: precedent (.*)/.exec(reply)[1].split(" ");
  const updating = ["--operation", "update", "--affected-decision-id", "1"];

  async function replicas() {
    const { hub, ...members } = await team();
    const [ana, ben] = await Promise.all([members.ana, members.ben].map((member) => replicaOf(hub, member)));
    return { ana, ben };
  }

  test("the hint after a restore keeps a teammate's later decision", async () => {
    const { ana, ben } = await replicas();
    await ana.decide("Queue");
    await ana.run("propose-decision", "Retry three times and give up.", ...updating);
    const hint = hintIn(await ana.run("restore", "D1", "--format", "text"));
    await ben.decide("Encrypt backups");
    await ana.run("sync");

    await ana.run(...hint);
    for (const replica of [ana, ben]) await replica.run("sync");
    expect(ben.read("decisions/001-queue.md")).toContain("Retry three times");
    expect(ben.read("decisions/002-encrypt-backups.md")).toContain("status: active");
  });

  test("a pull that holds a teammate's work is asked about, and naming the decision takes only one's own", async () => {
    const { ana, ben } = await replicas();
    await ana.decide("Queue");
    await ben.decide("Encrypt backups");
    await ana.run("propose-decision", "Never retry a job that failed.", ...updating);
    const [{ version }] = (await ana.json("list-versions")).versions;
    await expect(ana.run("undo", "--version", String(version))).rejects.toThrow(/several changes.*002-encrypt/s);
    await ben.run("propose-decision", "Jobs time out after a minute.", ...updating);

    expect(await ana.run("undo", "D1", "--format", "text")).not.toContain("--version");
    expect(ana.read("decisions/001-queue.md")).toContain("time out");
    expect(ana.read("decisions/001-queue.md")).not.toContain("Never retry");
    expect(ana.read("decisions/002-encrypt-backups.md")).toContain("status: active");
  });

  test("what was written offline does not take a removed number, but the removed decision can come back", async () => {
    const { ana, ben } = await replicas();
    const [{ version }] = (await ana.json("list-versions")).versions;
    await ana.decide("Queue");
    await ana.run("flag-question", "Which font?");
    const hint = hintIn(await ana.run("restore", "--to", String(version), "--format", "text"));
    await ana.run("sync");
    ben.goOffline();
    await ben.decide("Use tabs");
    await ben.run("flag-question", "Which broker?");
    ben.goOnline();
    await ben.run("sync");

    await ana.run(...hint);
    await ana.run("sync");
    const documents = ana.documents();
    expect(
      Object.keys(documents)
        .filter((path) => /^(?:decisions|conflicts)/.test(path))
        .sort(),
    ).toEqual(["decisions/001-queue.md", "decisions/002-use-tabs.md"]);
    for (const entry of ["[Q1] Which font?", "[Q2] Which broker?"])
      expect(documents["open-questions.md"]).toContain(entry);
  });
});

test("on one machine, a hand edit with other line endings is undone around later work", () => {
  const box = project();
  const path = box.decide("Deploy weekly");
  const original = box.read(path);
  box.write(path, original.replace("weekly", "hourly").replaceAll("\n", "\r\n"));
  const { version } = box.json(["list-versions"]).versions[0];
  box.run(["propose-decision", "Never on a Friday afternoon.", "--operation", "update", "--affected-decision-id", "1"]);

  box.run(["undo", "--version", String(version)]);
  expect(box.read(path)).toMatch(/Deploy weekly\r\n.*Never on a Friday afternoon.\r\n/s);
  expect(box.attempt(["undo", "--version", "99"])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("no version 99"),
  });
  expect(box.attempt(["undo"]).status).toBe(2);
  rmSync(join(box.folder, path));
  box.run(["undo", "D1"]);
  expect(box.read(path)).toContain("Friday");
});

test("a removed decision's number is kept from a new one and an import, but a mistyped one is not", () => {
  const box = project();
  const mistyped = "decisions/901-deploy-weekly.md";
  box.write(mistyped, "# Deploy weekly\n\n## Decision\n\nOn Tuesdays.\n");
  box.run(["log"]);
  renameSync(join(box.folder, mistyped), join(box.folder, "decisions/001-deploy-weekly.md"));
  box.decide("Use tabs");
  box.run(["undo", "D2"]);
  rmSync(join(box.folder, box.decide("Use spaces")));
  expect(box.decide("Use both")).toBe("decisions/004-use-both.md");

  for (const name of ["0002-kafka", "0007-redis"])
    writeFile(
      join(box.repo, `docs/adr/${name}.md`),
      `# ${name}\n\n## Status\n\nAccepted\n\n## Decision\n\nUse ${name}.\n`,
    );
  const imported = () => box.json(["import", "--adr", "docs/adr"]).items.map(({ decision }) => decision);
  expect(imported()).toEqual([8, 7]);
  box.run(["undo", "D7"]);
  expect(imported()[1]).toBe(7);
});
