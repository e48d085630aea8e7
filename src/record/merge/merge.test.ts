import fc from "fast-check";
import { expect, test } from "vitest";
import { decisionText } from "../../../test/support/sandbox.ts";
import { earlierStates, formatState, parseState, withReplacedState } from "../context/state.ts";
import { parseDecision } from "../decisions/parse.ts";
import { openQuestions, parseQuestions, withQuestion, withResolved } from "../decisions/questions.ts";
import { withSuccessor, withUpdate } from "../decisions/write.ts";
import { mergeDocument } from "./merge-document.ts";
import { unsureMentions, withReferences } from "./references.ts";
import { renumberIncoming } from "./renumber.ts";

const PATH = "decisions/001-use-postgresql.md";
const QUESTIONS = "open-questions.md";
const base = decisionText("001", "Use PostgreSQL", { body: "First.\n\nSecond.\n\nThird." });
const ask = (file, text) => withQuestion(file, text).file;

test("edits to different parts of a decision merge, in our line endings", () => {
  const ours = `\uFEFF${base.replace("First", "Firstly").replaceAll("\n", "\r\n")}`;
  expect(mergeDocument(PATH, { base, ours, theirs: base.replace("Third", "Thirdly") })).toEqual({
    text: ours.replace("Third", "Thirdly"),
    conflict: false,
  });
});

test("neighbouring keys of the front matter merge, and one key changed in two ways does not", () => {
  const keyed = (more) => decisionText("001", "Use PostgreSQL", { more });
  const [base, ours] = [keyed("owner: ana\nteam: web\n"), keyed("owner: ben\nteam: web\n")];
  expect(mergeDocument(PATH, { base, ours, theirs: keyed("owner: ana\nteam: data\ncost: low\n") })).toEqual({
    text: keyed("owner: ben\nteam: data\ncost: low\n"),
    conflict: false,
  });
  expect(mergeDocument(PATH, { base, ours, theirs: keyed("owner: ana\n") }).text).toBe(keyed("owner: ben\n"));
  expect(mergeDocument(PATH, { base, ours, theirs: keyed("owner: cy\nteam: web\n") }).conflict).toBe(true);
});

test("superseding on one side and amending on the other is a conflict that keeps both", () => {
  const theirs = withUpdate(base, { version: 2, date: "2026-04-01", text: "Replicas too." });
  for (const amended of [theirs, base.replace("Third.", "Replicas too.")]) {
    const { text, conflict } = mergeDocument(PATH, { base, ours: withSuccessor(base, 2), theirs: amended });
    expect(conflict).toBe(true);
    expect(text).toMatch(/superseded_by: '2'.*Replicas too/s);
    expect(() => parseDecision(PATH, text)).toThrow(/conflict markers/);
  }
});

test("a conflict inside a code fence still makes the file unreadable", () => {
  const fenced = (word) => base.replace("Second.", `\`\`\`\n${word}\n\`\`\``);
  const { text } = mergeDocument(PATH, { base: fenced("a"), ours: fenced("b"), theirs: fenced("c") });
  expect(() => parseDecision(PATH, text)).toThrow(/conflict markers/);
});

test("a document that one side removed and the other changed is kept", () => {
  expect(mergeDocument(PATH, { base, ours: undefined, theirs: `${base}More.\n` })).toEqual({
    text: `${base}More.\n`,
    conflict: true,
  });
});

test("two new states both stay, and so do both histories", () => {
  const state = (text, hour) => formatState(text, `2026-04-01T${hour}:00:00Z`);
  const merged = mergeDocument("state_current.md", {
    base: state("Old", 10),
    ours: state("Billing done", 11),
    theirs: state("Search begun", 12),
  });
  expect(parseState(merged.text)).toEqual({ text: "Billing done\n\nSearch begun", time: "2026-04-01T12:00Z" });
  const add = (file, text, hour) => withReplacedState(file, { text }, `2026-04-01T${hour}:00:00Z`);
  const history = add("", "A", 10);
  const { text } = mergeDocument("state_history.md", {
    base: history,
    ours: add(history, "C", 12),
    theirs: add(history, "B", 11),
  });
  expect([...earlierStates(text)].map((one) => one.text)).toEqual(["C", "B", "A"]);
});

test("whatever two sides ask and resolve, every question ends once and in its section", () => {
  const steps = fc.array(fc.option(fc.nat(20)), { maxLength: 6 });
  const play = (start, moves, side) =>
    moves.reduce((file, pick, at) => {
      const open = openQuestions(file);
      if (pick === null || open.length === 0) return ask(file, `${side} ${at}?\nIn two lines.`);
      return withResolved(file, [open[pick % open.length].id], 1, "2026-04-01").file;
    }, start);
  fc.assert(
    fc.property(steps, steps, steps, (before, here, there) => {
      const base = play("# Open Questions\n", before, "base");
      const [ours, theirs] = [play(base, here, "ours"), play(base, there, "theirs")];
      const [change] = renumberIncoming([{ path: QUESTIONS, base, ours, theirs }], []).changes;
      const { text, conflict } = mergeDocument(QUESTIONS, change);
      const all = [...parseQuestions(ours), ...parseQuestions(theirs)];
      const words = (questions) => [...new Set(questions.map((one) => one.text.split("?")[0]))].sort();
      const resolved = words(all.filter(({ resolvedBy }) => resolvedBy));
      const merged = parseQuestions(text);
      expect(conflict).toBe(false);
      expect(words(merged)).toEqual(words(all));
      expect(new Set(merged.map(({ id }) => id)).size).toBe(words(all).length);
      expect(merged).toHaveLength(words(all).length);
      expect(words(openQuestions(text))).toEqual(words(all).filter((one) => !resolved.includes(one)));
      expect(text.match(/## Resolved/g)?.length ?? 0).toBeLessThan(2);
    }),
    { seed: 1, numRuns: 1500 },
  );
});

test("one question resolved by two different decisions is a conflict", () => {
  const base = ask(undefined, "Which queue?");
  const by = (number) => withResolved(base, ["Q1"], number, "2026-04-01").file;
  const { text, conflict } = mergeDocument(QUESTIONS, { base, ours: by(2), theirs: by(3) });
  expect(conflict).toBe(true);
  expect(text).toMatch(/<<<<<<<.*by D2.*=======.*by D3/s);
});

test("an incoming decision and question give way, and their author's references follow", () => {
  const empty = "# Open Questions\n";
  const added = decisionText("002", "Use SQLite", { body: "Answers Q1.", more: "supersedes: '1'\n" });
  const { changes, renumbered } = renumberIncoming(
    [
      { path: "decisions/002-use-sqlite.md", base: undefined, ours: undefined, theirs: added },
      { path: PATH, base, ours: base, theirs: withSuccessor(base, 2) },
      {
        path: QUESTIONS,
        base: empty,
        ours: ask(empty, "Ours?"),
        theirs: withResolved(ask(empty, "Theirs?"), ["Q1"], 2, "2026-04-01").file,
      },
    ],
    [PATH, "decisions/002-other.md"],
  );
  expect(renumbered).toEqual([
    { kind: "D", from: 2, to: 3, path: "decisions/003-use-sqlite.md" },
    { kind: "Q", from: 1, to: 2, path: QUESTIONS },
  ]);
  const [moved, superseded, questions] = changes.map(({ theirs }) => theirs);
  expect(moved).toMatch(/supersedes: '1'\nformerly: D002\n---\n\n# 003 — Use SQLite.*Answers Q2\./s);
  expect(parseDecision(PATH, superseded).supersededBy).toBe(3);
  expect(questions).toContain("- [Resolved by D3 on 2026-04-01] [Q2] Theirs? (formerly Q1)");
});

test("what only looks like a reference is left alone", () => {
  const text = (n) =>
    `---\nversion: 3\nresolves_questions:\n- Q${n}\n---\nSee D00${n}, decision ${n}, [it](00${n}-a.md). Not D3.js, \`D3\`, 3D3, Q3 2027, D30, 2026-03-a.md.\n`;
  expect(withReferences(text(3), ({ number }) => (number === 3 ? 4 : undefined))).toBe(text(4));
});

test.each([
  "See D#.",
  "It replaces D# since it is nearer.",
  "This answers Q#",
  "As decided in D1, D# and D9.",
  "D00# holds",
])("%j is surely a reference", (text) => {
  const renumbered = withReferences(text.replace("#", "2"), ({ number }) => (number === 2 ? 3 : undefined));
  expect(renumbered).toBe(text.replace("#", "3"));
});

test.each([
  ["We launch in Q1, on Azure D2 machines.", ["Q1", "D2"]],
  ["E4 replaces D2 machines. See Q1 results.", ["D2", "Q1"]],
  ["Sell vitamin D2 (Q1).", ["D2", "Q1"]],
  ["- [Q1] Who draws with `D2`?", []],
])("%j is left as it is, and what may be a reference is listed", (text, listed) => {
  expect(withReferences(text, () => 9)).toBe(text);
  expect(unsureMentions(text, undefined, new Set(["D2", "Q1"]))).toEqual(listed);
});

test("a state that its own branch has replaced does not outlive a rebase", () => {
  const merge = (...texts) => {
    const [base, ours, theirs] = texts.map((text, at) => formatState(text, `2026-04-01T1${at}:00:00Z`));
    return parseState(mergeDocument("state_current.md", { base, ours, theirs }).text).text;
  };
  const half = "Payments half done.\n\nRefunds next.";
  expect(merge(half, merge("Old.", "Release 2 shipped.", half), "Payments done.")).toBe(
    "Release 2 shipped.\n\nPayments done.",
  );
});

test("a question that one side renumbered and the other resolved is one question", () => {
  const [base, empty] = [ask(undefined, "Which region?"), "# Open Questions\n"];
  const ours = `${empty}- [Q1] Which font?\n- [Q2] Which region? (formerly Q1)\n`;
  const { text } = mergeDocument(QUESTIONS, { base, ours, theirs: withResolved(base, ["Q1"], 4, "2026-04-01").file });
  expect(parseQuestions(text)).toMatchObject([
    { id: "Q1", text: "Which font?", resolvedBy: undefined },
    { id: "Q2", text: "Which region? (formerly Q1)", resolvedBy: 4 },
  ]);
});
