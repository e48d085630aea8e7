import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { callTool } from "../../src/app/catalog/call-tool.ts";
import { loadTool } from "../../src/app/catalog/catalog.ts";
import repair from "../../src/app/cli/commands/repair.ts";
import { Home } from "../../src/core/projects/home.ts";
import { parseDecision } from "../../src/record/decisions/parse.ts";
import { openQuestions, parseQuestions } from "../../src/record/decisions/questions.ts";
import { LocalSession } from "../../src/record/session/local-session.ts";
import { filesUnder, project } from "./sandbox.ts";
import { seeded } from "./seeded.ts";

const WORD = /w\d+z/g;
const wordOf = (text) => text.match(WORD)?.[0];

/**
 * Branches, some stacked on others, write to a record in git and reach `main` by a merge, a rebase or a squash, with
 * `repair` after each. Every write carries a word of its own, and every link the word of what it means.
 */
export async function simulateBranches({ seed, steps }) {
  const random = seeded(seed);
  const box = project({ initArgs: ["--in-repo"] });
  const session = new LocalSession({ home: new Home(box.home), cwd: box.repo, origin: () => ({ client: "tester" }) });
  if (seed % 2 === 0) box.git(["config", "--remove-section", "merge.precedent"]);
  const counts = { merge: 0, rebase: 0, squash: 0, stacked: 0, renumbered: 0, links: 0, leftToPerson: 0 };
  const answers = new Map();
  const branches = [];
  let [clock, serial] = [1_800_000_000, 0];

  const git = (...args) => {
    clock += 60;
    Object.assign(box.env, {
      GIT_AUTHOR_DATE: `${clock} +0000`,
      GIT_COMMITTER_DATE: `${clock} +0000`,
      GIT_EDITOR: "true",
    });
    return box.git(args);
  };
  const succeeds = (...args) => {
    try {
      git(...args);
      return true;
    } catch (error) {
      if (!/CONFLICT|conflict/.test(error.message) && !git("ls-files", "--unmerged")) throw error;
      return false;
    }
  };
  const commit = () => {
    git("add", "-A");
    git("commit", "-qm", "Work", "--allow-empty");
  };
  const call = async (name, input) => (await callTool(session, name, await loadTool(name), input)).outcome === "ok";
  const textOf = (path) => (existsSync(join(box.folder, path)) ? box.read(path) : "");
  const everything = () => [...filesUnder(box.folder).values()].join("\n");
  const decisions = () =>
    readdirSync(join(box.folder, "decisions")).map((name) => {
      const decision = parseDecision(`decisions/${name}`, box.read(`decisions/${name}`));
      return { ...decision, word: wordOf(decision.rationale) };
    });

  async function write() {
    const [word, action] = [`w${++serial}z`, random()];
    const all = decisions().sort((a, b) => a.number - b.number);
    const [cited, target] = [
      random.pick(all.slice(-3)),
      random.pick(all.filter((one) => one.status === "active").slice(-3)),
    ];
    const link = `see D${cited.number} (${cited.word})`;
    const decision = {
      title: random() < 0.3 ? "Logging" : `Choice ${serial}`,
      rationale: `Weighed up as ${word}, for Azure D2 machines in Q1; ${link}.`,
    };
    const affected = { affected_decision_id: `D${target.number}` };
    const question = random.pick(openQuestions(textOf("open-questions.md")));
    if (action < 0.3) await call("propose_decision", decision);
    else if (action < 0.5) {
      const rationale = `${decision.rationale}\n\nIn place of ${target.word}.`;
      await call("propose_decision", { ...decision, ...affected, rationale, operation: "supersede" });
    } else if (action < 0.58)
      await call("propose_decision", { ...affected, rationale: `More, as ${word}; ${link}.`, operation: "update" });
    else if (action < 0.7) await call("flag_question", { question: `Who looks after ${word}?` });
    else if (action < 0.8 && question) {
      await call("flag_question", { resolved_by: `D${target.number}`, targets: [question.id] });
      answers.set(wordOf(question.text), [...(answers.get(wordOf(question.text)) ?? []), target.word]);
    } else if (action < 0.88) await call("update_state", { delta: `At ${word}; ${link}.` });
    else box.write(`context/notes-${serial}.md`, `On ${word}, ${link}.\n`);
    commit();
  }

  /** False if a person would have to choose between two sides. */
  async function settle() {
    const { json } = await repair.run({ yes: true }, session);
    counts.renumbered += json.renumbered.length;
    if (everything().includes("<<<<<<<")) return false;
    expect(json.findings.filter(({ code }) => code !== "two_successors")).toEqual([]);
    expect((await repair.run({ yes: true }, session)).json.followed).toEqual([]);
    return true;
  }

  async function bringIn(branch, how) {
    if (how === "rebase") {
      for (let isDone = succeeds("rebase", "main", branch); !isDone; isDone = succeeds("rebase", "--continue")) {
        if (!(await settle())) return false;
        git("add", "-A");
      }
    } else if (succeeds("merge", how === "squash" ? "--squash" : "--no-ff", "--no-commit", branch) && random() < 0.5)
      commit();
    if (!(await settle())) return false;
    commit();
    if (how === "rebase") git("checkout", "-qB", "main");
    return true;
  }

  async function integrate(branch) {
    const how = random.pick(["merge", "rebase", "squash"]);
    const words = ["main", branch].flatMap((name) => git("grep", "-ho", "w[0-9]*z", name).split("\n"));
    git("checkout", "-q", "main");
    const start = git("rev-parse", "HEAD");
    if (await bringIn(branch, how)) {
      counts[how]++;
      const kept = new Set(everything().match(WORD));
      expect(words.filter((word) => !kept.has(word))).toEqual([]);
      checkLinks();
    } else {
      counts.leftToPerson++;
      if (existsSync(join(box.repo, ".git/rebase-merge"))) git("rebase", "--quit");
      git("reset", "-q", "--hard");
      git("checkout", "-qB", "main", start);
      git("clean", "-qfd");
    }
    git("branch", "-qD", branch);
  }

  function checkLinks() {
    const all = decisions();
    const wordAt = new Map(all.map(({ number, word }) => [number, word]));
    expect([wordAt.size, new Set(wordAt.values()).size]).toEqual([all.length, all.length]);
    const replaced = new Map(all.map(({ word, rationale }) => [word, /In place of (\w+)/.exec(rationale)?.[1]]));
    for (const { word, supersedes, supersededBy, rationale } of all) {
      expect(rationale).toContain("Azure D2 machines in Q1");
      expect(wordAt.get(supersedes), `${word} supersedes`).toBe(replaced.get(word));
      expect(replaced.get(wordAt.get(supersededBy)), `the successor of ${word}`).toBe(
        [...replaced.values()].includes(word) ? word : undefined,
      );
    }
    for (const [link, number, word] of everything().matchAll(/see D(\d+) \((\w+)\)/g)) {
      expect(wordAt.get(Number(number)), link).toBe(word);
      counts.links++;
    }
    const questions = parseQuestions(textOf("open-questions.md"));
    expect(new Set(questions.map(({ text }) => wordOf(text))).size).toBe(questions.length);
    for (const { text, resolvedBy } of questions)
      if (resolvedBy) expect(answers.get(wordOf(text)), text).toContain(wordAt.get(resolvedBy));
  }

  await call("propose_decision", { title: "First", rationale: "Weighed up as w0z, for Azure D2 machines in Q1." });
  commit();
  try {
    for (let step = 0; step < steps; step++) {
      const action = random();
      if (action < 0.25 && branches.length > 2) {
        await integrate(branches.splice(random() < 0.7 ? 0 : -1, 1)[0]);
        continue;
      }
      if (action < 0.45 && branches.length < 4) {
        const from = random.pick(["main", ...branches]);
        counts.stacked += Number(from !== "main");
        branches.push(`branch-${step}`);
        git("checkout", "-qb", `branch-${step}`, from);
      } else git("checkout", "-q", random.pick(["main", ...branches]));
      await write();
    }
    for (const branch of branches) await integrate(branch);
  } finally {
    await session.close();
  }
  return counts;
}
