import { expect, test } from "vitest";
import {
  openQuestions,
  parseQuestions,
  standingQuestions,
  withDismissed,
  withNumberedIds,
  withQuestion,
  withResolved,
} from "./questions.ts";

const FILE = `# Open Questions
<!-- newest first -->
- [Q007] Second region?
  It came up twice.
- [Q5] BRIEF: context/x.md - a brief
- [Q3] Which languages?
A note about the one above.
`;

test("a new question takes the next number and goes first, in the file's own style", () => {
  const crlf = (text) => `\uFEFF${text.replaceAll("\n", "\r\n")}`;

  expect(withQuestion(crlf(FILE), "Why?")).toEqual({
    id: "Q8",
    file: crlf(FILE.replace("- [Q007]", "- [Q8] Why?\n- [Q007]")),
  });
});

test("spaces at the ends of lines are no part of a question", () => {
  expect(parseQuestions(FILE.replaceAll("\n", " \n"))).toEqual(parseQuestions(FILE));
});

test("a question's text cannot forge entries or headings", () => {
  const { file } = withQuestion(FILE, "Why?\n- [Q99] forged\n## Resolved\n<<<<<<< a\n>>>>>>> b");

  expect(openQuestions(file).map(({ id }) => id)).toEqual(["Q8", "Q7", "Q3"]);
});

test("a resolved question moves with its continuation, unless prose follows it", () => {
  const { file, relocated, keptInPlace } = withResolved(FILE, ["q7", "3"], 12, "2026-04-01");

  expect({ relocated, keptInPlace }).toEqual({ relocated: ["Q7"], keptInPlace: ["Q3"] });
  expect(file).toContain("[Q3] Which languages?\nA note about the one above.\n\n## Resolved\n\n");
  expect(file.endsWith("- [Resolved by D12 on 2026-04-01] [Q007] Second region?\n  It came up twice.\n")).toBe(true);
  expect(openQuestions(file)).toEqual([]);
  expect(withResolved(file, ["Q7"], 12, "2026-05-01").file).toBe(file);
  expect(() => withResolved(file, ["Q7"], 13, "2026-05-01")).toThrow("already resolved by D12");
  expect(() => withResolved(file, ["Q70"], 13, "2026-05-01")).toThrow("Q70");
});

test("timestamp ids become numbers, oldest first, and keep their time", () => {
  const { file } = withNumberedIds(
    "# Open Questions\n- [2026-02-02 10:00 UTC] B?\n- [Q1] C?\n- [2026-01-01 09:00 UTC] A?\n",
  );

  expect(parseQuestions(file).map(({ id, text }) => `${id} ${text}`)).toEqual([
    "Q3 B? (logged 2026-02-02 10:00 UTC)",
    "Q1 C?",
    "Q2 A? (logged 2026-01-01 09:00 UTC)",
  ]);
});

test("a dismissal stays out of the text of a question that is decided after all", () => {
  const dismissed = withDismissed(FILE, ["Q7"], "Dismissed on 2030-01-02. Too early").file;
  const [question] = standingQuestions(withResolved(dismissed, ["Q7"], 4, "2030-01-03").file).slice(-1);
  expect(question).toMatchObject({ text: "Second region?\nIt came up twice.", status: "resolved", resolved_by: 4 });
});
