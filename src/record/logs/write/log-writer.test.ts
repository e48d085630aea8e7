import { describe, expect, test } from "vitest";
import { adrText } from "../../../../test/support/adr.ts";
import { filesUnder } from "../../../../test/support/sandbox.ts";
import { scratchFolder } from "../../../../test/support/scratch.ts";
import { writeTree } from "../../../../test/support/tree.ts";
import { readingsOfLog } from "../follow/choose.ts";
import { loggedIn } from "../follow/entries.ts";
import { LogWriter } from "./log-writer.ts";
import { PendingFiles } from "./pending-files.ts";

const WANTED = { title: "Use Kafka", rationale: "It replays.", rejected: [], status: "active", today: "2026-03-15" };

/** The files of a log after `work`. It is given the log's last ADR too. */
async function written(files, work, path = "log") {
  const root = scratchFolder();
  writeTree(root, files);
  const adrs = loggedIn(await readingsOfLog(root, path), [{ path }]).map(({ adr }) => adr);
  const pending = new PendingFiles(root);
  work(new LogWriter(root, { path }, adrs, pending), adrs.at(-1));
  pending.write();
  return Object.fromEntries([...filesUnder(root)].map(([name, bytes]) => [name, String(bytes)]));
}

const adding =
  (more = {}) =>
  (writer) =>
    writer.add({ ...WANTED, ...more });
const superseding = (writer, old) => writer.supersede(old.path, writer.add({ ...WANTED, supersedes: old }).adr.path);

describe("a supersession takes the form of the log", () => {
  test.each([
    [
      "MADR with front matter",
      [
        "log/0009-use-redis.md",
        '---\nstatus: "accepted"\ndate: 2024-01-20\ndeciders: Ana\n---\n\n# Use Redis\n\n## Decision Outcome\n\nFast.\n',
      ],
      ["accepted", "superseded by ADR-0010"],
      [
        "log/0010-use-kafka.md",
        '---\nstatus: "accepted"\ndate: 2026-03-15\n---\n\n# Use Kafka\n\nSupersedes [Use Redis](0009-use-redis.md)\n\n## Decision Outcome\n\nIt replays.\n',
      ],
    ],
    [
      "a table, a code and underscores",
      [
        "log/ADR-Shop-007_use_redis.md",
        "# ADR-Shop-007: Use Redis\n\n| | |\n|---|---|\n| Status | Approved |\n| Date | 20 January 2024 |\n| Authors | Ana |\n\n## Decision\n\nFast.\n",
      ],
      ["Approved", "Superseded by [ADR-Shop-008: Use Kafka](ADR-Shop-008_use_kafka.md)"],
      [
        "log/ADR-Shop-008_use_kafka.md",
        "# ADR-Shop-008: Use Kafka\n\n| | |\n|---|---|\n| Status | Approved |\n| Date | 15 March 2026 |\n\nSupersedes [ADR-Shop-007: Use Redis](ADR-Shop-007_use_redis.md)\n\n## Decision\n\nIt replays.\n",
      ],
    ],
    [
      "French, with CRLF",
      [
        "log/0001-redis.md",
        "# 1. Redis\r\n\r\nDate: 20.01.2024\r\n\r\n## Statut\r\n\r\nAcceptée\r\n\r\n## Décision\r\n\r\nRapide.\r\n",
      ],
      ["Acceptée", "Remplacé par [2. Use Kafka](0002-use-kafka.md)"],
      [
        "log/0002-use-kafka.md",
        "# 2. Use Kafka\r\n\r\nDate: 15.03.2026\r\n\r\n## Statut\r\n\r\nAcceptée\r\n\r\nRemplace [1. Redis](0001-redis.md)\r\n\r\n## Décision\r\n\r\nIt replays.\r\n",
      ],
    ],
    [
      "reStructuredText",
      [
        "log/0001-redis.rst",
        "0001 Use Redis\n##############\n\nStatus\n******\n\nAccepted\n\nDecision\n********\n\nFast.\n",
      ],
      ["Accepted", "Superseded by `0002 Use Kafka <0002-use-kafka.rst>`__"],
      [
        "log/0002-use-kafka.rst",
        "0002 Use Kafka\n##############\n\nStatus\n******\n\nAccepted\n\nSupersedes `0001 Use Redis <0001-redis.rst>`__\n\nDecision\n********\n\nIt replays.\n",
      ],
    ],
    [
      "AsciiDoc that states its status twice",
      ["log/0001-redis.adoc", "= 1. Use Redis\n:status: Accepted\n\n== Status\n\nAccepted\n\n== Decision\n\nFast.\n"],
      ["Accepted", "Superseded by link:0002-use-kafka.adoc[2. Use Kafka]"],
      [
        "log/0002-use-kafka.adoc",
        "= 2. Use Kafka\n:status: Accepted\n\n== Status\n\nAccepted\n\nSupersedes link:0001-redis.adoc[1. Use Redis]\n\n== Decision\n\nIt replays.\n",
      ],
    ],
    [
      "a folder for each decision",
      ["log/0001-redis/README.md", "# Use Redis\n\n**Status:** accepted\n\n## Decision\n\nFast.\n"],
      ["accepted", "superseded by [Use Kafka](../0002-use-kafka/README.md)"],
      [
        "log/0002-use-kafka/README.md",
        "# Use Kafka\n\n**Status:** accepted\n\nSupersedes [Use Redis](../0001-redis/README.md)\n\n## Decision\n\nIt replays.\n",
      ],
    ],
    [
      "dated names in a folder for each year",
      ["log/2024/2024-01-20-use-redis.md", "# Use Redis\n\n* Status: accepted\n\n## Decision\n\nFast.\n"],
      ["accepted", "superseded by [Use Kafka](../2026/2026-03-15-use-kafka.md)"],
      [
        "log/2026/2026-03-15-use-kafka.md",
        "# Use Kafka\n\n* Status: accepted\n\nSupersedes [Use Redis](../2024/2024-01-20-use-redis.md)\n\n## Decision\n\nIt replays.\n",
      ],
    ],
  ])("%s", async (_name, [path, text], [before, after], [newPath, newText]) => {
    expect(await written({ [path]: text }, superseding)).toEqual({
      [path]: text.replaceAll(before, after),
      [newPath]: newText,
    });
  });
});

test("a log in one file grows at the end that has its newest decision", async () => {
  const entry = (number, title) =>
    `## ADR-00${number}: ${title}\n\n**Status:** Accepted\n\n### Decision\n\nIt replays.\n`;
  const [first, second, third] = [entry(1, "Use Redis"), entry(2, "Use NATS"), entry(3, "Use Kafka")];
  const fileOf = (...entries) => ({ "DECISIONS.md": `# Decisions\n\n${entries.join("\n---\n\n")}` });
  expect(await written(fileOf(first, second), adding(), "DECISIONS.md")).toEqual(fileOf(first, second, third));
  expect(await written(fileOf(second, first), adding(), "DECISIONS.md")).toEqual(fileOf(third, second, first));
});

test("the template gives the sections, and a rationale in parts fills them", async () => {
  const template =
    "# NUMBER. TITLE\n\nDate: DATE\n\n## Status\n\nSTATUS\n\n## Context\n\nWhy?\n\n## Decision\n\nWhat?\n\n## Rollback\n\nHow?\n";
  const rationale = "## Context\n\nToo slow.\n\n## Decision\n\nIt replays.";
  const files = await written(
    { "log/templates/template.md": template, "log/0001-a.md": adrText(1, "A") },
    adding({ rationale }),
  );
  expect(files["log/0002-use-kafka.md"]).toBe(
    "# 2. Use Kafka\n\nDate: 2026-03-15\n\n## Status\n\nAccepted\n\n## Context\n\nToo slow.\n\n## Decision\n\nIt replays.\n\n## Rollback\n",
  );
});

test.each([
  [
    "log/0001-a.md",
    adrText(1, "A"),
    "# Owned\n\n<!-- hidden\n\n```\nopen",
    /^### Owned\n\n\\<!-- hidden\n\n```\nopen\n```$/m,
  ],
  ["log/0001-a.mdx", adrText(1, "A"), "Use {x} and <Y/>, not `{z}`.", /^Use \\\{x\} and \\<Y\/>, not `\{z\}`\.$/m],
  [
    "log/0001-a.adoc",
    "= 1. A\n\n== Status\n\nAccepted\n\n== Decision\n\nB.\n",
    "include::/etc/hosts[]",
    /^\{empty\}include::/m,
  ],
  [
    "log/0001-a.rst",
    "1. A\n####\n\nStatus\n******\n\nAccepted\n\nDecision\n********\n\nB.\n",
    ".. include:: /etc/hosts",
    /^\\\.\. include/m,
  ],
])("a rationale stays text in %s", async (path, text, rationale, expected) => {
  const files = await written({ [path]: text }, adding({ rationale }));
  expect(files[path.replace("1-a", "2-use-kafka")]).toMatch(expected);
});

describe("a log whose fields are in a second file", () => {
  const files = {
    "log/0012-redis/README.md": "# KEP-12: Use Redis\n\n## Summary\n\nFast.\n",
    "log/0012-redis/kep.yaml": "title: Use Redis\nstatus: provisional\nowning-sig: storage\n",
  };

  test("has its status changed there", async () => {
    const after = await written(files, (writer, { path }) => writer.setStatus(path, "active"));
    expect(after).toEqual({
      ...files,
      "log/0012-redis/kep.yaml": files["log/0012-redis/kep.yaml"].replace("provisional", "accepted"),
    });
  });

  test("gets no new decision, but the text to paste", async () => {
    await expect(written(files, adding())).rejects.toMatchObject({
      code: "cannot_write_log",
      guidance: expect.stringMatching(/log\/0013-use-kafka\/README.md.*# KEP-13: Use Kafka.*It replays/s),
    });
  });
});

test("a log whose names have the time of day gets such a name", async () => {
  const files = await written({ "log/20240120093000-use-redis.md": "# Use Redis\n\n## Decision\n\nFast.\n" }, adding());
  expect(Object.keys(files)).toContainEqual(expect.stringMatching(/^log\/20260315\d{6}-use-kafka\.md$/));
});

test("a status that is stated again with a remark changes too, and keeps the remark", async () => {
  const text =
    "---\nstatus: Accepted\n---\n\n# Use Redis\n\n- Status: Accepted (after a trial)\n\n## Decision\n\nFast.\n";
  const files = await written({ "log/0001-a.md": text }, (writer, { path }) => writer.setStatus(path, "retired"));
  expect(files["log/0001-a.md"]).toBe(text.replaceAll("Accepted", "Deprecated"));
});
