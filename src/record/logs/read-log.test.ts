import { describe, expect, test } from "vitest";
import { LANGUAGES } from "./read/languages.ts";
import { readLog } from "./read-log.ts";

function read(files) {
  const log = readLog(Object.entries(files).map(([path, text]) => ({ path, text })));
  const cut = (span) => span && files[span.file].slice(span.start, span.end);
  const adrs = log.adrs.map((adr) => ({
    ...adr,
    lede: adr.rationale.split("\n\n")[0],
    options: adr.rejected.map(({ name }) => name),
    successor: log.successors.get(adr)?.number,
    statusText: cut(adr.statusSpan),
    text: cut(adr.span),
  }));
  return { adrs, skipped: Object.fromEntries(log.skipped.map(({ path, reason }) => [path, reason])) };
}

const one = (text, path = "0001-jobs.md") => read({ [path]: text }).adrs[0];
const DECIDED = "## Decision\n\nWe will queue jobs in PostgreSQL.";
const withStatus = (status) =>
  read({ "0001-jobs.md": `# Jobs\n\n## Status\n\n${status}\n\n${DECIDED}`, "0009-new.md": "# New" }).adrs[0];

describe("a status", () => {
  test.each([
    "Accepted. Our first design, rejected in May, is described below.",
    "Accepted, and may be superseded by ADR-9 next year",
    "Accepted (the retry policy is superseded by ADR-9)",
    "Accepted; partially superseded by ADR-9",
    "Superseded in part by ADR-9",
    "Superseded by ADR-9 (partially)",
    "Superseded by ADR-9 for mobile clients only",
    "Accepted\n\nDeprecated endpoints stay for a year.",
    "Accepted\n\nAmended by [9. Deprecated clients](0009-new.md)",
    "This proposal was accepted.",
    '> Write "proposed" or "accepted", and later "deprecated".\n\nAccepted',
    "Proposed | **Accepted** | Deprecated",
    "Rejected → Accepted",
    "Accepted\n\n- Proposed: still being discussed\n- Rejected: turned down by the team\n- Deprecated: no longer to be followed",
    "Teilweise ersetzt durch ADR-9",
    "Accepté, partiellement remplacé par l'ADR-9",
    "Aceptada (reemplazada parcialmente por ADR-9)",
    "採用（一部は ADR-9 により置き換え）",
    "已采纳，部分被 ADR-9 取代",
  ])("%j is in force", (status) => {
    expect(withStatus(status)).toMatchObject({ status: "active", successor: undefined });
  });

  test.each([
    "Simmering",
    "{Proposed|Accepted}",
    "- [ ] Accepted\n- [ ] Rejected",
    "Not yet accepted",
    "To be approved by the board",
    "Draft\n\nImplemented prototypes are listed below.",
    "Proposed\n\nSupersedes ADR-9",
    "Proposed\n\nApproved by: nobody yet",
    "Noch nicht entschieden",
    "En attente de validation",
    "未承認",
    "承認待ち",
    "待批准",
  ])("%j is not yet in force", (status) => {
    expect(withStatus(status).status).toBe("proposed");
  });

  test.each([
    "⌛️ Superseded [0009](0009-new.md)",
    "Superseded → ADR-9",
    "Accepted, superseded by ADR-9 on 2026-03-15",
    "Accepted\n\nSuperseded by [9. Only queue mail](0009-new.md)",
    "Abgelöst durch ADR-9",
    "Durch ADR-9 ersetzt",
    "Remplacée par l'ADR-9",
    "Sustituida por el ADR-9",
    "Substituido pela ADR-9",
    "[ADR-0009](0009-new.md) により置き換え",
    "廃止（ADR-0009 に置き換え）",
    "已被 [ADR-0009](0009-new.md) 取代",
    "已废弃（被 ADR-9 替代）",
  ])("%j names the successor", (status) => {
    expect(withStatus(status)).toMatchObject({ status: "retired", successor: 9 });
  });

  test.each([
    ["## This RFC was approved, but later **withdrawn**", "rejected"],
    ["> [!WARNING]\n> This decision is no longer valid.", "retired"],
    [":::warning Deprecated\n\nSee the wiki.\n\n:::", "retired"],
    ['<div class="banner"><b>OBSOLETE</b></div>', "retired"],
    ["## Summary\n\nQueue them.\n\n*Note:* this RFC has been superseded by RFC 77.", "retired"],
    ["> Hinweis: Diese Entscheidung ist veraltet.", "retired"],
    ["> この ADR は廃止されました。", "retired"],
    ["**DRAFT**", "proposed"],
    ["## This RFC was approved, but part of it later withdrawn", "active"],
    ["This ADR is about deprecated endpoints.", "active"],
    ["This RFC has been amended by RFC 77.", "active"],
    ["An earlier RFC tried it. This RFC was rejected.", "active"],
    ["If this ADR is rejected, mail stays slow.", "active"],
  ])("the banner %j makes it %s", (banner, status) => {
    expect(one(`- Start Date: 2026-03-15\n\n${banner}\n\n## Motivation\n\nMail is slow.`)).toMatchObject({
      status,
      title: "Jobs",
    });
  });

  test("is found behind a table of contents", () => {
    const adr = one(`# Jobs\n\n- [Status](#status)\n- [Decision](#decision)\n\n## Status\n\nRejected\n\n${DECIDED}`);
    expect(adr).toMatchObject({
      status: "rejected",
      statusText: "Rejected",
      lede: "We will queue jobs in PostgreSQL.",
    });
  });

  test("that has ended in the text outranks the front matter", () => {
    expect(one(`---\nstatus: accepted\n---\n# Jobs\n\n## Status\n\nDeprecated\n\n${DECIDED}`).status).toBe("retired");
  });

  test("of the software is not the decision's", () => {
    expect(
      one(`# Jobs\n\n## Current state\n\nCron drifts.\n\n${DECIDED}\n\n### Status\n\nA column of the table.`).status,
    ).toBe("active");
  });

  test("may stand in a file beside the text, with the date", () => {
    const files = {
      "mail/12-jobs/README.md": `# KEP-12: Jobs\n\n${DECIDED}`,
      "mail/12-jobs/kep.yaml": "status: withdrawn # for now\ncreation-date: 2026-03-15\n",
    };
    expect(read(files).adrs).toMatchObject([
      { number: 12, title: "Jobs", status: "rejected", date: "2026-03-15", statusText: "withdrawn" },
    ]);
  });

  test("that the old decision calls partly replaced stays, though the new one claims all of it", () => {
    const { adrs } = read({
      "0001-a.md": "# A\n\nStatus: Partly superseded by ADR-2",
      "0002-b.md": "# B\n\nSupersedes: ADR-1",
    });
    expect(adrs[0]).toMatchObject({ status: "active", successor: undefined });
  });

  test.each([
    ['---\nstatus: "Accepted"\n---\n# Jobs', "Accepted"],
    ['+++\nstatus = "Accepted"\n+++\n# Jobs', "Accepted"],
    ["# Status pages\n\n* Status: Accepted <!-- or rejected -->", "Accepted"],
    ["# Jobs\n\n**Status: Accepted**", "Accepted"],
    ["# Jobs\n\n**Status:** ✅ Accepted · **Date:** 2026-03-15", "✅ Accepted"],
    ["# Jobs\n\n| Date | Status |\n|-|-|\n| 2026-03-15 | Accepted |", "Accepted"],
    ["# Jobs\n\n<table><tr><td>Status</td><td>Accepted</td></tr></table>", "Accepted"],
    ["# Jobs\n\n## Status\n\n<!--\nAccepted or not\n-->\n**Accepted**", "Accepted"],
    ["# Jobs\n\n**状态：**已采纳", "已采纳"],
  ])("in %j stands at %j", (text, words) => {
    const adr = one(text);
    expect(adr).toMatchObject({ status: "active", statusText: words });
    expect(one(`${text.slice(0, adr.statusSpan.start)}Rejected${text.slice(adr.statusSpan.end)}`).status).toBe(
      "rejected",
    );
  });
});

describe.each(Object.entries(LANGUAGES))("what is written in %s", (language, { writes }) => {
  const adr = (status) =>
    `# Jobs\n\n- ${writes.status}: ${status}\n- ${writes.date}: 2026-03-15\n\n## ${writes.decision}\n\nPostgreSQL.\n\n## ${writes.rejectedOptions}\n\n- Kafka: 3 brokers`;

  test.each(["proposed", "active", "rejected", "retired"])("reads back as %s", (status) => {
    expect(one(adr(writes[status]))).toMatchObject({
      status,
      language,
      date: "2026-03-15",
      lede: "PostgreSQL.",
      options: ["Kafka"],
      notes: [],
    });
  });

  test("links a successor from either side", () => {
    const [old, next] = [
      writes.supersededBy.replace("$1", "[2. Mail](0002-b.md)"),
      writes.supersedes.replace("$1", "[1. Jobs](0001-a.md)"),
    ];
    for (const [first, second] of [
      [old, writes.active],
      [writes.active, `${writes.active}, ${next}`],
    ]) {
      const { adrs } = read({ "0001-a.md": adr(first), "0002-b.md": adr(second) });
      expect(adrs).toMatchObject([{ successor: 2 }, { status: "active" }]);
    }
  });
});

test.each([
  "Datum: 3. März 2026",
  "Statut : accepté\nDate : 3 mars 2026",
  "Statut : accepté\nDate : 03/03/2026",
  "Fecha: 3 de marzo de 2026",
  "Data: 3 de março de 2026",
  "日付：2026年3月3日",
  "日期：２０２６年３月３日",
])("%j is 3 March", (line) => {
  expect(one(`# Jobs\n\n${line}`).date).toBe("2026-03-03");
});

test("a language that puts the day first settles a date that is ambiguous in English", () => {
  expect(one("# Jobs\n\nFecha: 01/02/2026").date).toBe("2026-02-01");
});

describe("rejected options", () => {
  test.each([
    [
      "## Betrachtete Optionen\n\n- Kafka\n- PostgreSQL\n\n## Entscheidung\n\nGewählte Option: PostgreSQL, weil Kafka zu groß ist.",
    ],
    [
      "## Opciones consideradas\n\n### Opción 1: Kafka\n\n### Opción 2: Una tabla\n\n## Decisión\n\nElegimos la opción 2.",
    ],
    ["## Alternativas consideradas\n\n- Kafka: pesado\n- Uma tabela (escolhida)\n\n## Decisão\n\nFila no banco."],
    ["## 検討した選択肢\n\n- 案1：Kafka\n- 案2：テーブル\n\n## 決定\n\n案2を採用する。"],
    ["## 备选方案\n\n### 方案A：Kafka\n\n### 方案B：数据库表\n\n## 决定\n\n采用方案B。"],
    ["## 备选方案\n\n- Kafka：太重\n- 数据库表：简单\n\n## 决定\n\n任务放在数据库表里，因为 Kafka 太重。"],
    ["## Options\n\n### Option 1\n\nKafka. It scales.\n\n### Option 2\n\nA table.\n\n## Decision\n\nOption 2."],
    [`${DECIDED}\n\n## Alternatives\n\n| Option | Description |\n|-|-|\n| A | Kafka |`],
    [`${DECIDED}\n\n### Alternatives considered\n\n| Alternative | Why not |\n|-|-|\n| Kafka | Heavy |`],
    [`${DECIDED}\n\n## Alternatives\n\n- Kafka. This would:\n  - Need brokers\n  - Cost more`],
    [
      `${DECIDED}\n\n## Alternatives\n\n### Kafka\n\nIt would need brokers.\n\n### Cron\n\nIt would drift.\n\nThis is what we chose.`,
    ],
    [
      `${DECIDED}\n\n## Rationale and alternatives\n\n### Tables, not files\n\nRows lock.\n\n### Why not Kafka?\n\nBrokers.\n\n### Naming\n\nJobs.`,
    ],
    [
      "## Options\n\n- Kafka\n- A queue table\n- Nightly cron\n\n## Decision\n\nChosen options: **a queue table** and **nightly cron**.",
    ],
    [
      "## Options\n\nQueues:\n\n- Kafka\n- A table\n\nTimers:\n\n- Cron\n- Systemd\n\n## Decision\n\nChosen option: a table.",
    ],
    [`${DECIDED}\n\n## Alternatives\n\n- Kafka: heavy\n- Currently this RFC uses one table. We could use two.`],
  ])("%j rejects only Kafka", (text) => {
    expect(one(`# Jobs\n\n${text}`).options).toEqual(["Kafka"]);
  });

  test("a title that shares words with a loser does not make the winner rejected", () => {
    const text =
      "# A faster mail queue\n\n## Options\n\n- Kafka mail queue\n- A table\n\n## Decision\n\nAs sketched above.";
    expect(one(text).options).toEqual([]);
  });
});

const RST = `=============
7. Queue jobs
=============

:Date: 15 March 2026

Status
------

**Superseded** by :doc:\`0008-nats\`

Decision
--------

We will use \`\`SKIP LOCKED\`\`::

    Status
    ------

.. note:: Mind the \`manual <https://example.com/locks>\`_.

.. code-block:: sh

   # not a heading

Rejected Alternatives
---------------------

Kafka
~~~~~

It needs brokers.
`;

const ASCIIDOC = `= ADR-7: Queue jobs
:status: Superseded by xref:0008-nats.adoc[NATS]
:revdate: 2026-03-15
// Reviewed twice.

Status:: {status}

== Considered Options

. Kafka
. PostgreSQL

== Decision

Chosen option: *PostgreSQL*.

[source,sh]
----
# not a heading
----
`;

test.each([
  ["rst", RST, "restructuredtext"],
  ["adoc", ASCIIDOC, "asciidoc"],
])("a log of .%s files is read like any other, and keeps its words", (extension, text, markup) => {
  const [adr] = read({ [`0007-queue.${extension}`]: text, [`0008-nats.${extension}`]: "NATS." }).adrs;
  expect(adr).toMatchObject({ title: "Queue jobs", date: "2026-03-15", successor: 8, options: ["Kafka"], markup });
  expect(adr.statusText).toMatch(/^\W*Superseded\W+by .*0008-nats/);
  expect(adr.rationale).toMatch(/```sh\n# not a heading\n```/);
  for (const word of text.match(/\b(?!doc|code|block|xref|source)[a-z]{3,}/gi))
    expect(adr.rationale).toMatch(new RegExp(word, "i"));
});

test.each([
  ["rst", "Jobs\n====\n\n+--------+----------+\n| Status | Rejected |\n+--------+----------+\n"],
  ["rst", "Jobs\n====\n\n======  ========\nStatus  Rejected\nDate    today\n======  ========\n"],
  [
    "rst",
    "Jobs\n====\n\n.. list-table::\n   :widths: 1 3\n\n   * - Status\n     - Rejected\n   * - Date\n     - today\n",
  ],
  ["rst", "Jobs\n====\n\nStatus\n------\n\n    Rejected\n"],
  ["adoc", '= Jobs\n\n[cols="h,1"]\n|===\n|Status\n|Rejected\n\n|Date\n|today\n|===\n'],
  ["adoc", "= Jobs\n\n== Status\n\n[line-through]#Accepted# Rejected\n"],
  ["adoc", "= Jobs\n\n*Status:* Rejected +\n*Date:* today\n"],
])("the %s %j is rejected", (extension, text) => {
  expect(one(text, `0001-jobs.${extension}`).status).toBe("rejected");
});

test("the braces of MADR's template may stay around a status or a date", () => {
  const adr = one("---\nstatus: {rejected}\ndate: {2026-03-15}\n---\n# Jobs\n");

  expect(adr).toMatchObject({ status: "rejected", date: "2026-03-15" });
});

test("the terms of a definition list in reStructuredText are options", () => {
  const text =
    "Jobs\n====\n\nRejected alternatives\n---------------------\n\nKafka\n   Too much.\nRedis\n   Not durable.\n";

  expect(one(text, "0001-jobs.rst").options).toEqual(["Kafka", "Redis"]);
});

describe("AsciiDoc", () => {
  const rest = "== Decision\n\nUse rows.\n\n== Rejected alternatives\n\n* Kafka: too much.\n";
  const plain = `= Jobs\n\nDate: 2026-03-15\n\n== Status\n\nRejected\n\n${rest}`;
  const under = (header) => `= Jobs\n${header}\n\n${rest}`;
  const doubling = Array.from({ length: 40 }, (_, at) => `:a${at + 1}: {a${at}}{a${at}}\n`).join("");

  test.each(
    Object.entries({
      "closed headings": plain.replace(/^(=+) .*/gm, "$& $1"),
      "underlined headings": plain.replace(
        /^(=+) (.*)/gm,
        (_, marks, text) => `${text}\n${"=-"[marks.length - 1].repeat(text.length)}`,
      ),
      "trailing spaces": plain.replace(/$/gm, " "),
      "a long comment delimiter": plain.replace("== Status", "//////\n== Status\n\nAccepted\n//////\n\n$&"),
      "bold that is struck out": plain.replace("\nRejected", "\n[.line-through]*Accepted* Rejected"),
      "a link's attributes": plain.replace("Kafka", "https://kafka.apache.org[Kafka,window=_blank]"),
      "an attribute in the title": `:Name: Jobs\n${plain.replace("Jobs", "{name}")}`,
      "attributes that double": plain.replace("\n", `\n:a0: x\n${doubling}`),
      "fields right below the title": under("Status: Rejected\nDate: 2026-03-15"),
      "Antora's attributes": under(":verdict: Rejected\n:page-status: {verdict}\n:page-date: 2026-03-15"),
      "attributes below a section's title": `=${under(":status: Rejected\n:date: 2026-03-15")}`,
      "a revision line with no number": `// Licence\n${under("The Team\n2026-03-15\n:status: Rejected")}`,
      "terms apart from their text": under("\nStatus::\n\nRejected\n\nDate::\n\n2026-03-15"),
      "a header row on several lines": under(
        '\n[%header,cols="1,1"]\n|===\n|Status\n|Date\n\n|Rejected\n|2026-03-15\n|===',
      ),
      "cells that span": under("\n|=====\n2+|About\nh|Status a|Rejected\n|Date|2026-03-15\n|====="),
      "a table of commas": under("\n,===\nStatus,Rejected\nDate,2026-03-15\n,==="),
    }),
  )("with %s says the same", (_, text) => {
    const same = { title: "Jobs", status: "rejected", date: "2026-03-15", options: ["Kafka"] };

    expect(one(text, "0001-x.adoc")).toMatchObject(same);
  });
});

describe("a file of many decisions", () => {
  const entry = (heading, status) => `${heading}\n\nStatus: ${status}\n\nDecision: So be it.\n\n`;

  test.each([
    ["DECISIONS.md", (title) => `## ${title}`],
    ["09_architecture_decisions.adoc", (title) => `=== ${title}`],
    ["notes.rst", (title) => `${title}\n${"-".repeat(title.length)}`],
  ])("%s gives each its own number, status and part of the text", (path, heading) => {
    const entries = [entry(heading("ADR-2: Queue"), "Accepted"), entry(heading("ADR-1: Cron"), "Superseded by ADR-2")];
    expect(read({ [path]: `Newest first.\n\n${entries.join("")}` }).adrs).toMatchObject([
      {
        path: `${path}#adr-1`,
        id: "ADR-1",
        number: 1,
        title: "Cron",
        successor: 2,
        statusText: "Superseded by ADR-2",
        text: entries[1],
      },
      { number: 2, title: "Queue", status: "active", statusText: "Accepted", text: entries[0] },
    ]);
  });

  test("may date its entries in place of numbering them", () => {
    const { adrs } = read({
      "decision-log.md": "# Log\n\n## 2026-03-15: Queue\n\nIt scales.\n\n## Cron (2026-01-02)\n\nIt is there.",
    });
    expect(adrs).toMatchObject([
      { title: "Cron", date: "2026-01-02" },
      { title: "Queue", date: "2026-03-15" },
    ]);
  });

  test("may have sections at the level of its entries", () => {
    const text = ["1: Cron\n\n## Status\n\nRejected", "2: Queue\n\n## Status\n\nAccepted"].map(
      (one) => `## ADR-${one}\n\n${DECIDED}\n\n`,
    );
    expect(read({ "decisions.md": text.join("") }).adrs).toMatchObject([{ status: "rejected" }, { status: "active" }]);
  });

  test("may hold only its first so far", () => {
    expect(read({ "DECISIONS.md": `# Decisions\n\n${entry("## ADR-1: Cron", "Proposed")}` }).adrs).toMatchObject([
      { number: 1, title: "Cron" },
    ]);
  });

  test("is not one decision with several parts", () => {
    const parts = "## Decision 1: Tables\n\nDecision: one.\n\n## Decision 2: Locks\n\nDecision: rows.";
    expect(read({ "0007-queue.md": `# Queue\n\nStatus: Accepted\n\n${parts}` }).adrs).toMatchObject([
      { number: 7, title: "Queue" },
    ]);
  });
});

test("templates, guides, translations, annexes and summaries are no decisions", () => {
  const adr = `# Jobs\n\n${DECIDED}`;
  const { adrs, skipped } = read({
    "0000-adr-vorlage.md": adr,
    "0001-jobs.md": adr,
    "0001-jobs.de.md": adr,
    "0002-ui-templates/README.md": adr,
    "0002-ui-templates/benchmarks.md": adr,
    "AGENTS.md": `Status: accepted\n\n${DECIDED}`,
    "decisions.md": "## ADR-1: Jobs\n\nStatus: Accepted\n\n## ADR-2: Templates\n\nStatus: Accepted",
  });
  expect(adrs.map(({ number }) => number)).toEqual([1, 2]);
  expect(Object.values(skipped)).toEqual([
    "a template",
    "a translation",
    "an annex to a decision",
    "a guide to the log",
    "an index",
  ]);
});

test.each([
  "ADR-0001：Jobs",
  "🚀 ADR 1 - Jobs",
  "KEP-1: Jobs",
  "SIP-1: Jobs",
  "001 - 📚 Jobs",
  "[ADR-1] Jobs",
  "Jobs (veraltet)",
  "1. Jobs {#jobs}",
])("the heading %j is the title Jobs", (heading) => {
  expect(one(`# ${heading}`, "0001-other.md").title).toBe("Jobs");
});

test.each(["Angenommen. Ersetzt: [Alt](0001-alt.md)", "Angenommen, ersetzt die [ADR-1](0001-alt.md)"])(
  "%j ends the other decision",
  (status) => {
    const { adrs } = read({ "0001-alt.md": "# Alt", "0002-neu.md": `# Neu\n\n## Status\n\n${status}` });
    expect(adrs).toMatchObject([{ successor: 2 }, { status: "active" }]);
  },
);

test.each([
  ["## Stato\n\nRifiutata\n\n## Decisione\n\nUsiamo Kafka.", "proposed"],
  ["- **Статус:** отклонено\n\n## Решение\n\nKafka.", "proposed"],
  ["상태: Deprecated\n\n## 결정\n\nKafka.", "retired"],
  [`Stan: I like it.\n\n${DECIDED}`, "active"],
])("in a language with no entry, %j is %s", (text, status) => {
  expect(one(`# Kafka\n\n${text}`).status).toBe(status);
});

test("a subject, a group of options and the winner are not rejected alternatives", () => {
  const under = (...headings) =>
    one(`# Jobs\n\n## Alternatives\n\n${headings.map((text) => `### ${text}\n\nIt would not be fast.\n\n`).join("")}`)
      .options;
  const real = ["Kafka", "Use a token bucket algorithm", "Alternative design using files"];
  for (const other of [
    "Retry algorithm",
    "Other brokers",
    "Alternative queue names",
    "Prior work",
    "Cron (our choice)",
  ])
    expect(under(...real, other), other).toEqual(real);

  const names = "- `job-run`:\n  - Too vague\n- `job-send`:\n  - Currently selected\n  - Short";
  expect(one(`# Jobs\n\n## Alternatives\n\n${names}`).options).toEqual(["job-run"]);
});
