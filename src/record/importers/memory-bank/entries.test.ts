import { expect, test } from "vitest";
import { entriesOf } from "./entries.ts";

const HEAD = "# Decision Log\n\nWhat we settled.\n\n";

test.each([
  "## Decision: Use SQLite\nDate: 2026-03-15\n\nOne file.\n\n## Decision: Ship weekly\n\nSmall steps.",
  "## 2026-03-15 - Use SQLite\n\n### Decision\n\nOne file.\n\n## 2026-04-01 - Ship weekly\n\nSmall steps.",
  "## Use SQLite (15 March 2026)\n\n**Rationale:** One file.\n\n## Ship weekly (1 April 2026)\n\nSmall steps.",
  "## Use SQLite\n\n- Date: 2026-03-15\n- One file.\n\n### Notes\n\nNone.\n\n## Ship weekly\n\nSmall steps.",
  "[2026-03-15 09:30:00] - Use SQLite\nOne file.\n[2026-04-01 10:00:00] - Ship weekly\nSmall steps.",
  "* **[2026-03-15 09:30] - Decision:** Use SQLite\n  * One file.\n* **[2026-04-01 10:00] - Decision:** Ship weekly\n  * Small steps.",
  "## Decision\n\n* [2026-03-15 09:30] Use SQLite.\n\n## Rationale\n\n* [2026-03-15 09:30] One file.\n\n---\n\n## Decision\n\n* Ship weekly\n\n## Rationale\n\n* Small steps.",
])("%j holds two decisions", (log) => {
  expect(entriesOf(HEAD + log)).toEqual({
    entries: [
      { title: "Use SQLite", date: "2026-03-15", text: expect.stringContaining("One file.") },
      expect.objectContaining({ title: "Ship weekly", text: expect.stringMatching(/Small steps\.$/) }),
    ],
    rest: HEAD.slice(0, -1),
  });
});

test("the empty sections of a new log are no decision", () => {
  expect(entriesOf(`${HEAD}## Decision\n\n*\n\n## Rationale\n\n*\n\n## Implementation Details\n\n*`).entries).toEqual(
    [],
  );
});

test("a log of thousands of lines is split at the same places as a short one", () => {
  const texts = Array.from(
    { length: 400 },
    (_, n) => `## Decision: Step ${n}\n\n- Why\n\n\`\`\`md\n\n## Decision: Not one\n\`\`\``,
  );
  expect(entriesOf(HEAD + texts.join("\n\n")).entries.map(({ text }) => text)).toEqual(texts);
});

test("a stamp starts an entry however its date is spelt", () => {
  const { entries } = entriesOf("# Log\n\n[15 March 2026 10:00] - Use SQLite\n\n[3/16/2026] - Drop Redis\n");
  expect(entries).toMatchObject([
    { title: "Use SQLite", date: "2026-03-15" },
    { title: "Drop Redis", date: "2026-03-16" },
  ]);
});
