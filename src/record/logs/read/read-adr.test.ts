import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { parseDecision } from "../../decisions/parse.ts";
import { formatDecision } from "../../decisions/write.ts";
import { readAdrs } from "./read-adr.ts";

const read = (text, path = "0007-queue.md") => [readAdrs({ path, text })].flat()[0];
const lede = (adr) => adr.rationale.split("\n\n")[0];
const WE_WILL = "We will queue jobs in PostgreSQL.";

const TEMPLATES = {
  "adr-tools": `# 7. Queue jobs\n\nDate: 2026-03-15\n\n## Status\n\nProposed\n\n## Context\n\nMail is slow.\n\n## Decision\n\n${WE_WILL}\n`,
  "MADR 2": `# Queue jobs\n\n* Status: proposed <!-- optional -->\n* Date: 15 March 2026\n\n## Decision Outcome\n\n${WE_WILL}\n`,
  "MADR 4": `---\n# optional fields\nstatus: "proposed"\ndate: 2026-03-15\n---\n# Queue jobs\n\n## Decision Outcome\n\n${WE_WILL}\n`,
  "front matter alone": `---\ntitle: "ADR007: Queue jobs"\nStatus: Draft\ncreated: 2026-03-15T23:00:00-08:00\n---\n\n## Decision\n\n${WE_WILL}\n`,
  "front matter that is not YAML": `---\ntitle: ADR 7: Queue jobs\nstatus: draft\ndate: 2026-03-15\n---\n\n## Decision\n\n${WE_WILL}\n`,
  "a table of fields": `# Queue jobs\n\n| | |\n|-|-|\n| **Date** | March 15th, 2026 |\n| Status: | In review |\n\n## What\n\n${WE_WILL}\n`,
  "a table of columns": `# ADR-7 – Queue jobs\n\n| Status | Date | Authors |\n|-|-|-|\n| Proposed | 2026/3/15 | Platform |\n\n## Decision\n\n${WE_WILL}\n`,
  "bold labels": `# ADR 007: Queue jobs\n\n**Status:** 🟡 Proposed\n**Date**: 2026-03-15\n\n**Context**\n\nMail is slow.\n\n**Decision**\n\n${WE_WILL}\n`,
  "Tyree and Akerman": `# Queue jobs\n\n* **Issue**: Mail is slow.\n* **Decision**: ${WE_WILL}\n* **Status**: pending (2026-03-15)\n`,
  "underlined headings":
    `7. Queue jobs\n=====\n\nStatus\n------\nProposed on 15.03.2026\n\nDecision\n--------\n${WE_WILL}\n`.replace(
      "7.",
      "7\\.",
    ),
  "bare labels": `# Queue jobs\n\nStatus: proposed\nDate: 2026-03-15\n\nContext\n- Mail is slow.\n\nDecision\n- ${WE_WILL}\n`,
  "an RFC": `- Start Date: 2026-03-15\n- Status: open\n\n# Summary\n\n${WE_WILL}\n\n# Motivation\n\nMail is slow.\n`,
  "a changelog": `# ADR 007: Queue jobs\n\n## Changelog\n\n* 2026-03-15: First draft\n* 2026-04-01: Review\n\n## 📋 Status\n\nDRAFT Not Implemented\n\n## 2. Decision\n\n${WE_WILL}\n`,
  "a list of fields under Status": `# [ADR] Queue jobs\n\n## Status\n\n- Date: 15.03.2026\n- Status: Proposed\n- Author: Platform\n\n## Decision\n\n${WE_WILL}\n`,
  "a table of fields under Status": `# ADR – Queue jobs\n\nDate: 2026-03-15\n\n## Status\n\n| Stage | State |\n|-|-|\n| Status | Proposed |\n| Rollout | Done |\n\n## Decision\n\n${WE_WILL}\n`,
  "keys in camel case": `---\nstatus: proposed\ncreatedAt: 2026-03-15T09:00:00Z\n---\n# AD: Queue jobs\n\n## Decision\n\n${WE_WILL}\n`,
  "no-break spaces": `#\u00a0Queue jobs\n\n-\u00a0Status:\u00a0proposed\n- Date: 15\u00a0March 2026\n\n##\u00a0Decision\n\n${WE_WILL}\n`,
  "headings without a space": `#7. Queue jobs\nDate: 2026-03-15\n##Status: Proposed\n##Decision\n${WE_WILL}\n`,
};

test.each(Object.entries(TEMPLATES))("%s gives its title, date, status and what was decided", (_, text) => {
  const adr = read(text, "0007-queue-jobs.md");
  expect(adr).toMatchObject({ number: 7, title: "Queue jobs", date: "2026-03-15", status: "proposed", notes: [] });
  expect(lede(adr)).toBe(WE_WILL);
});

test.each([
  ["✅ Accepted", "active"],
  ["Accepted, but not implemented yet", "active"],
  ["Accepted\n\nThe old client is deprecated.", "active"],
  ["Partially superseded by ADR-9", "active"],
  ["Proposed → Accepted", "active"],
  ["2026-01-02 proposed\n\n2026-03-15 accepted", "active"],
  ["- [ ] Proposed\n- [x] Accepted\n- [ ] Deprecated", "active"],
  ["Proposed | Accepted | Deprecated", "proposed"],
  ["~~Rejected~~ Accepted", "active"],
  ["![status](https://example.com/badge/rejected-red)", "rejected"],
  ["Not accepted", "rejected"],
  ["Withdrawn", "rejected"],
  ["Accepted, later deprecated", "retired"],
  ["Superceded", "retired"],
])("the status %j is %s", (written, status) => {
  expect(read(`# Queue jobs\n\n## Status\n\n${written}\n\n## Decision\n\n${WE_WILL}`).status).toBe(status);
});

test("a banner, a tag in the title or a folder ends a decision", () => {
  const text = `Status: accepted\n\n## Decision\n\n${WE_WILL}`;
  expect(read(`# Queue jobs\n\n> ⚠️ This ADR is deprecated.\n\n${text}`).status).toBe("retired");
  expect(read(`# [Deprecated] Queue jobs\n\n${text}`)).toMatchObject({ status: "retired", title: "Queue jobs" });
  expect(read(`# Queue jobs\n\n${text}`, "archive/0007-queue.md").status).toBe("retired");
  expect(read(`# Deprecated endpoints go after a year\n\n${text}`).status).toBe("active");
});

test.each(["## Alternatives\n\n### Kafka\n\n**Status:** Rejected", "## Rollout\n\n### Second step\n\nStatus: pending"])(
  "the status in %j is not the decision's",
  (section) => {
    expect(read(`# Queue jobs\n\n## Decision\n\n${WE_WILL}\n\n${section}`).status).toBe("active");
  },
);

test("an unknown status and an ambiguous date are named, not guessed at", () => {
  const adr = read(`# Queue jobs\n\nStatus: simmering\nDate: 01/02/2026\n\n${WE_WILL}`);
  expect(adr.date).toBeUndefined();
  expect(adr.notes.join()).toMatch(/"simmering".*"01\/02\/2026" could mean/);
});

test.each([
  ["2026-03-15-queue-jobs.md", undefined, "2026-03-15"],
  ["20260315-queue-jobs.md", undefined, "2026-03-15"],
  ["adr012-queue-jobs.md", 12, undefined],
  ["billing/ACME-ADR-Billing-0012-queue-jobs.md", 12, undefined],
  ["0012-queue-jobs/README.md", 12, undefined],
  ["s3-queue-jobs.md", undefined, undefined],
])("the name %s gives number %s and date %s", (path, number, date) => {
  const adr = read(`## Decision\n\n${WE_WILL}`, path);
  expect(adr).toMatchObject({ number, date, title: expect.stringMatching(/queue jobs$/i) });
});

test("templates, indexes and guides are skipped, but not a decision about templates", () => {
  const text = TEMPLATES["adr-tools"];
  for (const path of ["adr-template.md", "0000-template.md", "YYYY-MM-DD-template.md", "templates/short.md"]) {
    expect(read(text, path)).toEqual({ skipped: "a template" });
  }
  expect(read("# Decisions\n\n- [Queue jobs](0007-queue.md)", "README.md")).toEqual({ skipped: "an index" });
  expect(read("# How to run the linter\n\nType make.", "guide.md").skipped).toMatch(/no number/);
  expect(read(text, "0007-email-template.md").title).toBe("Queue jobs");
});

describe("rejected options", () => {
  const madr = (options, outcome, rest = "") =>
    read(`# Jobs\n\n## Considered Options\n\n${options}\n\n## Decision Outcome\n\n${outcome}\n\n${rest}`);
  const THREE = "* Kafka\n* A table in PostgreSQL\n* Cron";
  const names = (adr) => adr.rejected.map(({ name }) => name);

  test.each([
    'Chosen option: "A table in PostgreSQL", because Kafka is too much to run.',
    "Chosen option: option 2.",
    "**Chosen option:**\n\n- PostgreSQL tables",
    "We chose PostgreSQL over Kafka and cron.",
  ])("%j leaves the others rejected", (outcome) => {
    expect(names(madr(THREE, outcome))).toEqual(["Kafka", "Cron"]);
  });

  test("several options can be chosen", () => {
    expect(names(madr(THREE, "Chosen options: 2 & 3"))).toEqual(["Kafka"]);
    expect(names(madr(THREE, 'Chosen option: "Cron" and "A table in PostgreSQL"'))).toEqual(["Kafka"]);
  });

  test("options that differ by one word are told apart", () => {
    const options = "* Allow uploads\n* Do not allow uploads";
    expect(names(madr(options, "Chosen option: we do not allow uploads."))).toEqual(["Allow uploads"]);
    expect(names(madr(options, "Chosen option: we allow uploads."))).toEqual(["Do not allow uploads"]);
  });

  test("none is called rejected when the winner cannot be told", () => {
    const adr = madr(THREE, "A mixture, to be worked out.");
    expect(adr.rejected).toEqual([]);
    expect(adr.notes.join()).toContain("which option was chosen");
  });

  test("an option that is called rejected needs no winner in the list", () => {
    const adr = madr("* **Kafka.** Rejected: it needs brokers.", "A table, since Kafka is too much.");
    expect(adr.rejected).toEqual([{ name: "Kafka", reason: "Rejected: it needs brokers." }]);
  });

  test("the reason is what speaks against the option, else why the winner won", () => {
    const weighed =
      "## Pros and Cons of the Options\n\n### Kafka\n\n* Good, because it scales\n* Bad, because it needs brokers";
    expect(madr(THREE, "Chosen option: PostgreSQL, because it is there already.", weighed).rejected).toEqual([
      { name: "Kafka", reason: "It needs brokers." },
      { name: "Cron", reason: "Another option won, because it is there already." },
    ]);
  });

  test.each([
    "## Alternatives considered\n\n### Alternative 1: Kafka\n\n**Pros**: fast\n\n**Why rejected**: it needs brokers.",
    "## Alternatives\n\n### Kafka\n\n#### Pros\n\n- Fast\n\n#### Cons\n\n- It needs brokers",
    "## Rejected Alternatives\n\n- **Kafka**: it needs brokers",
    "## Other options\n\n1. Kafka - it needs brokers",
    "## Alternatives\n\n**Kafka**\n\nIt needs brokers.",
    "## Options\n\n| Option | Pros | Cons |\n|-|-|-|\n| Kafka | Fast | It needs brokers |\n| PostgreSQL | There | Slower |",
    "## Options\n\n### Option A: Kafka\n\nCons:\n- It needs brokers\n\n### Option B: A table (chosen)\n\nSimple.",
    "**Alternatives considered:** Kafka (it needs brokers)",
    "## Considered Alternatives\n\n- PostgreSQL\n- Kafka\n\n## Pros and Cons of the Alternatives\n\n### Kafka\n\n- `+` Fast\n- `-` It needs brokers",
    "## Alternatives\n\n- Kafka: it needs brokers\n- Queue jobs in PostgreSQL",
  ])("%j rejects Kafka with its reason", (section) => {
    const adr = read(`# Jobs\n\n## Decision\n\n${WE_WILL}\n\n${section}`);
    expect(adr.rejected).toEqual([{ name: "Kafka", reason: "It needs brokers." }]);
  });

  test("a Y-statement names what it neglected", () => {
    const text =
      "In the context of mail, facing delays, we decided for PostgreSQL and neglected Kafka and cron, to achieve one system.";
    const adr = read(`# Jobs\n\n${text}`, "jobs.md");
    expect(names(adr)).toEqual(["Kafka", "cron"]);
    expect(lede(adr)).toBe(text);
  });

  test("bullets among prose about an alternative are not options", () => {
    const section = "## Alternatives\n\nWe could poll. That would mean:\n\n- More load\n- More delay";
    expect(read(`# Jobs\n\n## Decision\n\n${WE_WILL}\n\n${section}`).rejected).toEqual([]);
  });
});

test("the whole text is kept, with its headings below the decision's own", () => {
  const adr = read("---\ntags: [mail]\n---\nJobs\n====\n\n## Decision\n\nQueue *them*.\n\n```sh\n## not a heading\n");
  expect(adr.rationale).toBe(
    "Queue them.\n\n### Jobs\n\n#### Decision\n\nQueue *them*.\n\n```sh\n## not a heading\n```\n\n```yaml\ntags: [mail]\n```",
  );
});

test("a very long line and very deep nesting are kept whole", () => {
  const text = `${"word *[".repeat(30_000)}\n\n${">".repeat(5000)}`;
  expect(read(`# Jobs\n\n${text}`).rationale).toContain(text);
});

test("any mixture of lines becomes a decision that reads back the same, with every word", () => {
  const lines = [
    ...Object.values(TEMPLATES).flatMap((text) => text.split("\n")),
    "```",
    "~~~",
    "<!--",
    "> quoted",
    "* Cron",
  ];
  const line = fc.constantFrom(...lines, "## Rejected Alternatives", "## Options", "### Kafka", "Chosen option: Cron");
  fc.assert(
    fc.property(fc.array(line, { maxLength: 30 }), (some) => {
      const text = ["Words.", ...some].join("\n");
      const { title, rationale, rejected } = read(text);
      const file = formatDecision({
        number: 7,
        title,
        rationale,
        rejected,
        date: "2026-03-15",
        status: "active",
        files: [],
      });
      expect(parseDecision("decisions/007-a.md", file)).toMatchObject({ rejected, status: "active" });
      for (const word of text.match(/[a-z\d]+/gi)) expect(file).toContain(word);
    }),
    { seed: 1, numRuns: 300 },
  );
});

test("an option that is weighed under Consequences gets its reason from there", () => {
  const options = "## Options considered\n\n1. Kafka\n2. (SELECTED) PostgreSQL";
  const weighed = "## Consequences\n\n### Option 1: Kafka\n\n- Too much to run.\n\n### Monitoring\n\nAs before.";
  expect(read(`# Queue jobs\n\n${options}\n\n${weighed}\n`).rejected).toEqual([
    { name: "Kafka", reason: "Too much to run." },
  ]);
});

test("a guide to writing ADRs is no decision, though it speaks of statuses", () => {
  expect(read("# How we decide\n\n## ADR status\n\n- Draft: not ready\n", "PROCESS.md")).toHaveProperty("skipped");
});
