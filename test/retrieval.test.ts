import { existsSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { decisionText, project, writeFile } from "./support/sandbox.ts";

/** A project with these decisions, numbered from 1. Each is the arguments of `decisionText` after the number. */
function recordOf(...decisions) {
  const box = project();
  decisions.forEach(([title, options], at) => {
    box.write(`decisions/00${at + 1}-a.md`, decisionText(at + 1, title, options));
  });
  return { ...box, check: (approach, ...args) => box.text(["check-decision", approach, ...args]) };
}

const QUEUE = [
  "Queue jobs in PostgreSQL",
  {
    body: "One database is enough at our volume.\n\n## Rejected Alternatives\n\n### Amazon SQS\n\nNo local copy.\n\n### Kafka\n\nA cluster to run.",
    more: "files_affected: [src/jobs/**]\n",
  },
];
const CHAIN = [
  ["Deploy weekly", { body: "A train leaves on Tuesdays.", status: "superseded", more: "superseded_by: 2\n" }],
  ["Deploy daily", { body: "Each morning.", status: "superseded", more: "superseded_by: 3\n" }],
  ["Release on merge", { body: "Small changes are easy to undo." }],
];
const ENUMS = "---\ntitle: No enum arrays\nfiles_affected: [db]\n---\n\nUse a join table, which can be indexed.\n";

describe("the prompt hook", () => {
  const asker = (box) => (prompt) =>
    box.run(["hook", "user-prompt-submit"], {
      input: JSON.stringify({ prompt, cwd: box.repo, session_id: "one" }),
      env: { PRECEDENT_HOOK_DEADLINE_MS: "9000" },
    });

  test("each rejected option gets its reason, even once the decision has been shown", () => {
    const asked = asker(recordOf(QUEUE));

    expect(asked("Switch to Amazon SQS")).toContain("No local copy.");
    expect(asked("Queue the jobs in PostgreSQL")).toBe("");
    expect(asked("Send the emails through Kafka")).toContain("A cluster to run.");
    expect(asked("Send the emails through Kafka")).toBe("");
  });

  test("a convention is pushed once", () => {
    const box = recordOf(QUEUE);
    box.write("conventions/con-enums.md", ENUMS);

    expect(asker(box)("Store the roles in an enum array")).toContain("Use a join table");
    expect(asker(box)("Store the roles in an enum array")).toBe("");
  });
});

describe("check_decision", () => {
  test("a strong hit gives the lede, the alternative with its reason, and the words that matched", () => {
    expect(recordOf(QUEUE).check("Send the emails through Kafka").split("\n").slice(1, 5)).toEqual([
      "- D001  [active] “Queue jobs in PostgreSQL” (2026-03-15)",
      "  “One database is enough at our volume.”",
      "  Rejected “Kafka”: “A cluster to run.”",
      "  Matched: Kafka",
    ]);
  });

  test("a hit leads with the rule, which is not repeated as the reason for what it avoids", () => {
    const more = "rule: Keep every job in the jobs table.\navoid: [Sidekiq]\n";

    expect(
      recordOf([QUEUE[0], { ...QUEUE[1], more }])
        .check("Switch to Sidekiq")
        .split("\n")
        .slice(1, 5),
    ).toEqual([
      "- D001  [active] “Keep every job in the jobs table.”",
      "  From “Queue jobs in PostgreSQL” (2026-03-15)",
      "  Rejected “Sidekiq”",
      "  Matched: Sidekiq",
    ]);
  });

  test("conventions are checked with decisions, by their words and by their files", () => {
    const box = recordOf(QUEUE);
    box.write("conventions/con-enums.md", ENUMS);

    expect(box.check("Store the roles in an enum array")).toMatch(
      /^A convention bears on.*\n- con-\w+ {2}\[convention\] “Use a join table.*\n {2}From “No enum arrays”/,
    );
    expect(box.json(["check-decision", "Tidy up", "--files", "db/schema.sql"]).related_conventions).toMatchObject([
      { title: "No enum arrays", strength: "strong", matched_paths: ["db/schema.sql"] },
    ]);
    expect(box.json(["check-decision", "Use Kafka"]).related_conventions).toBeUndefined();
  });

  test("with nothing strong it says so, and a lead takes one line", () => {
    expect(recordOf(QUEUE).check("Add a volume slider to the video player")).toBe(
      "No decision clearly bears on this.\n- D001  [active] [weak] “Queue jobs in PostgreSQL” (volume)\n",
    );
  });

  test("a conflict is found at the end of a long plan", () => {
    const plan = Array.from({ length: 200 }, (_, at) => `${at + 1}. Rename helper${at}`).join("\n");

    expect(recordOf(QUEUE, ...CHAIN.slice(2)).check(`${plan}\n201. Publish to Kafka`)).toContain("Rejected “Kafka”");
  });

  test("the old wording leads to the decision now in force, with the old one marked on its line", () => {
    const box = recordOf(...CHAIN);
    const row = /^- D003 {2}\[active\] .*replaces D001 “Deploy weekly”, which was superseded$/;

    for (const reply of [box.check("a weekly train"), box.text(["search-decisions", "weekly train"])]) {
      expect(reply.match(/^- D.*/gm)).toEqual([expect.stringMatching(row)]);
    }
    expect(box.json(["search-decisions", "weekly", "--include-superseded"]).results).toMatchObject([
      { number: 1, status: "superseded" },
    ]);
  });

  test("what only a predecessor rejected is shown as that, unless the successor adopted it", () => {
    const old = [QUEUE[0], { body: QUEUE[1].body, status: "superseded", more: "superseded_by: 2\n" }];
    const box = recordOf(old, ["Move to Kafka"]);

    expect(box.check("Use Amazon SQS")).toContain("Earlier, D001 rejected “Amazon SQS”: “No local copy.”");
    expect(box.check("Use Kafka")).not.toMatch(/rejected/i);
  });

  test("an everyday word alone is not even a lead", () => {
    expect(recordOf(QUEUE).check("Run the linter")).toBe("No decision clearly bears on this.\n");
  });

  test("decisions that are not in force say where they stand", () => {
    const box = recordOf(
      ["Adopt GraphQL", { status: "rejected", more: "status_reason: Caching was too hard\n" }],
      ["Host on Heroku", { status: "retired" }],
      ["Adopt Tailwind", { status: "proposed" }],
      ["Use Memcached", { status: "superseded", more: "superseded_by: 99\n" }],
    );

    expect(box.check("GraphQL")).toMatch(
      /^No decision in force.*\n- D001 .*already tried.*\n.*\n {2}Why rejected: “Caching was too hard”/,
    );
    expect(box.check("Heroku")).toMatch(/- D002 {2}\[retired\].*already tried/);
    expect(box.check("Tailwind")).toMatch(/- D003 {2}\[proposed\].*not yet in force/);
    expect(box.check("Memcached")).toMatch(/- D004 {2}\[superseded\].*successor is missing/);
  });

  test("an id finds its decision, or that one's successor", () => {
    const box = recordOf(...CHAIN);

    expect(box.check("Does D1 still hold?")).toMatch(/- D003 .*replaces D001/);
    expect(box.json(["search-decisions", "d3"]).results).toMatchObject([{ number: 3 }]);
    expect(box.json(["check-decision", "Draw it with D3.js"]).related_decisions).toEqual([]);
  });

  test("files raise the decisions that govern them, and those left out are named", () => {
    const rules = [1, 2, 3, 4, 5, 6].map((at) => [`Rule ${at}`, { more: "files_affected: [web]\n" }]);
    const box = recordOf(QUEUE, ...rules);

    expect(
      box.json(["check-decision", "Tidy up", "--files", join(box.repo, "src/jobs/mail.ts")]).related_decisions,
    ).toMatchObject([{ id: "decision-001", strength: "strong", matched_paths: ["src/jobs/mail.ts"] }]);
    expect(box.check("Use Kafka", "--files", "web/a.ts")).toMatch(
      /\n- D001 .*governed by 2 more decisions: D00\d, D00\d\./s,
    );
  });
});

test("punctuation is plain text, and text without spaces is found", async () => {
  const queries = ["C++", "won't", "api/v2", '6" disk', "(draft", "x:y", "NOT", "消息队列", "キュー", "메시지"];
  const bodies = [
    ...queries.slice(0, 7),
    "订单服务改用消息队列",
    "注文はメッセージキューを使う",
    "주문은 메시지큐를 사용한다",
  ];
  const box = project();
  bodies.forEach((body, at) => {
    box.write(`decisions/${at + 101}-a.md`, decisionText(at + 101, "Rule", { body }));
  });
  const { call } = await box.connect();

  for (const [at, query] of queries.entries()) {
    expect(await call("search_decisions", { query })).toMatch(`1 decision.\n- D${at + 101}`);
    expect(await call("check_decision", { proposed_approach: query })).toMatch(`\n- D${at + 101}`);
  }
  expect(await call("search_decisions", { query: "*" })).toBe("No decision matches.");
});

test("a search gives the true total, and shows the passage that matched", () => {
  const body = `${"Nothing of note. ".repeat(30)}Redis holds the cache.`;
  const box = recordOf(["One", { body }], ["Two", { body }], ["Three", { body }]);

  expect(box.json(["search-decisions", "redis", "--limit", "2"])).toMatchObject({
    total: 3,
    results: [{ relevance_snippet: "…Redis holds the cache." }, { matched_words: ["redis"] }],
  });
});

test("a project's aliases apply, a malformed one is refused, and a broken file only warns", () => {
  const box = recordOf(QUEUE);
  box.run(["config", "set", "search.aliases", "firehose = Kafka; ledger = billing service"]);

  expect(box.check("Publish it to the firehose")).toContain("Rejected “Kafka”");
  expect(box.attempt(["config", "set", "search.aliases", "firehose"])).toMatchObject({ status: 1 });
  writeFile(join(box.home, "config.json"), "{");
  expect(box.check("Kafka")).toMatch(/Rejected “Kafka”.*Warning: .*config.json is not valid JSON/s);
});

describe("embeddings without the model", () => {
  async function hubThatAnswers(status, body) {
    const asked = [];
    const server = createServer((request, response) => {
      asked.push(request.url);
      response.writeHead(status).end(body);
    });
    await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
    onTestFinished(() => server.close());
    return { asked, env: { HF_ENDPOINT: `http://127.0.0.1:${server.address().port}` } };
  }

  test("a check answers by keyword, says so, and downloads nothing", async () => {
    const { asked, env } = await hubThatAnswers(200, "");

    const { stdout } = await recordOf(QUEUE).start(["check-decision", "Kafka", "--format", "text"], {
      env: { ...env, PRECEDENT_EMBEDDINGS: "1" },
    });

    expect(stdout).toMatch(/Rejected “Kafka”.*\[keyword only\]/s);
    expect(asked).toEqual([]);
  });

  test.each([
    [404, "", "answered 404"],
    [200, "not the model", "checksum is wrong"],
    [200, "x".repeat(300_000), "larger than it should be"],
  ])("a failed download (%#) leaves the setting off and no file", async (status, body, reason) => {
    const box = recordOf(QUEUE);

    const done = await box.start(["config", "set", "search.embeddings", "true"], await hubThatAnswers(status, body));

    expect(done.status).toBe(1);
    expect(done.stdout + done.stderr).toContain(reason);
    expect(box.text(["config", "get", "search.embeddings"])).toBe("false\n");
    expect(existsSync(join(box.home, "models"))).toBe(false);
  });
});

describe("eval", () => {
  test("an old title has to find its successor without following the link", () => {
    const box = recordOf(CHAIN[0], CHAIN[1], ["Release on merge", { body: "Daily was too slow." }]);

    expect(box.json(["eval"])).toMatchObject({
      queries: 2,
      caught: 0.5,
      misses: [{ expected: [3] }, { expected: [3], hits: [] }],
    });
  });

  test("the hook is scored on recent commits, with their files for labels", () => {
    const box = recordOf(QUEUE);
    expect(box.attempt(["eval", "--commits", "9"])).toMatchObject({
      status: 1,
      stderr: expect.stringContaining("no commits"),
    });
    const commits = { "a.txt": "Start", "src/jobs/a.ts": "Publish to Kafka", "src/jobs/b.ts": "Tidy", "b.txt": "Tidy" };
    for (const [path, message] of Object.entries(commits)) {
      writeFile(join(box.repo, path), "text");
      box.git(["add", path]);
      box.git(["commit", "-m", message]);
    }

    expect(box.json(["eval", "--commits", "9"])).toMatchObject({
      commits: 3,
      silent: 0.667,
      confirmed_by_files: 1,
      caught_governing: 0.5,
      spoken: [{ subject: "Publish to Kafka", pushed: [{ id: "D001" }] }],
    });
  });

  test("a file of queries is scored, however it was saved", () => {
    const box = recordOf(QUEUE, ["Release on merge"]);
    const lines = [
      { query: "Use Kafka", relevant: ["D1"] },
      { query: "Ship on Fridays", relevant: 2 },
      { query: "Fix the logo", relevant: [] },
    ].map((line) => JSON.stringify(line));
    writeFile(join(box.repo, "queries.jsonl"), `\uFEFF${lines.join("\r\n\r\n")}`);

    expect(box.json(["eval", "queries.jsonl"])).toMatchObject({
      queries: 3,
      caught: 0.5,
      first: 0.5,
      caught_strong: 0.5,
      quiet_when_unrelated: 1,
      wrong_strong_per_reply: 0,
    });
    expect(box.text(["eval", "queries.jsonl"])).toContain("Miss: “Ship on Fridays” expected D002, got nothing");
  });

  test.each([
    ['{"query": "Kafka", "relevant": ["D9"]}', "line 2: There is no decision D009"],
    ['{"query": "Kafka"}', "line 2: relevant is required"],
    ["Kafka", "line 2: Unexpected token"],
  ])("%s is refused by its line", (line, reason) => {
    const box = recordOf(QUEUE);
    writeFile(join(box.repo, "queries.jsonl"), `\n${line}\n`);

    expect(box.attempt(["eval", "queries.jsonl"])).toMatchObject({
      status: 1,
      stderr: expect.stringContaining(reason),
    });
  });
});
