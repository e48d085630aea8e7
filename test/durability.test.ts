import { spawnSync } from "node:child_process";
import { cpSync, readdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { decisionText, EXECUTABLE, filesUnder, project } from "./support/sandbox.ts";

const supersede = (title, more = []) => [
  "propose-decision",
  `A better way has turned up: ${title}.`,
  "--title",
  title,
  "--operation",
  "supersede",
  "--affected-decision-id",
  "1",
  ...more,
];
const titles = (box, query) => box.json(["search-decisions", query]).results.map(({ title }) => title);
const indexFile = (box) =>
  join(
    box.home,
    "cache",
    [...filesUnder(join(box.home, "cache")).keys()].find((path) => path.endsWith("index.db")),
  );

test("of four processes that supersede one decision, one wins and three are told", async () => {
  const box = project();
  box.decide("Deploy weekly");

  const outcomes = await Promise.all(["A", "B", "C", "D"].map((name) => box.start(supersede(`Plan ${name}`))));

  expect(outcomes.map(({ status }) => status).sort()).toEqual([0, 1, 1, 1]);
  for (const { stderr } of outcomes.filter(({ status }) => status))
    expect(stderr).toContain("already superseded by D002");
  expect(box.json(["validate"])).toMatchObject({ total: 2, active: 1, findings: [] });
});

test("racing commands and servers lose no question, resolution or decision", async () => {
  const box = project();
  box.decide("The answer");
  box.write(
    "open-questions.md",
    `# Open Questions\n${[4, 3, 2, 1].map((number) => `- [Q${number}] Old ${number}?\n`).join("")}`,
  );
  const servers = await Promise.all([box.connect(), box.connect()]);
  const four = [1, 2, 3, 4];

  const [asked, resolved] = await Promise.all([
    Promise.all(four.map((number) => box.start(["flag-question", `From a command ${number}?`]))),
    Promise.all(four.map((number) => box.start(["flag-question", "--resolved-by", "D1", "--targets", `Q${number}`]))),
    ...servers.flatMap(({ call }, side) =>
      four.flatMap((number) => [
        call("flag_question", { question: `From server ${side} ${number}?` }),
        call("propose_decision", { title: `Choice ${side} ${number}`, rationale: "Made while others were writing." }),
      ]),
    ),
  ]);

  expect([...asked, ...resolved].map(({ status }) => status)).toEqual(Array(8).fill(0));
  const questions = box.json(["questions", "--all"]);
  expect(new Set(questions.map(({ id }) => id)).size).toBe(16);
  expect(
    questions
      .filter((question) => question.resolved_by)
      .map(({ id }) => id)
      .sort(),
  ).toEqual(["Q1", "Q2", "Q3", "Q4"]);
  for (const [index, { stdout }] of asked.entries()) {
    expect(questions).toContainEqual({ id: JSON.parse(stdout).question_id, text: `From a command ${index + 1}?` });
  }
  expect(box.json(["validate"])).toMatchObject({ total: 9, findings: [] });
});

test("after kill -9 at any point of a supersede, the record is all old or all new", { tags: "soak" }, () => {
  const box = project();
  box.decide("Deploy weekly");
  box.run(["flag-question", "How often do we release?"]);
  const backup = join(box.root, "backup");
  cpSync(box.folder, backup, { recursive: true });
  const outcomes = new Set();

  for (let step = 1; ; step++) {
    rmSync(box.folder, { recursive: true });
    cpSync(backup, box.folder, { recursive: true });
    const env = {
      DIE_AT: String(step),
      NODE_OPTIONS: `--require ${JSON.stringify(join(import.meta.dirname, "support/die-at.cjs"))}`,
    };
    const { status, stderr } = box.attempt(supersede("Release on merge", ["--resolves-questions", "Q1"]), { env });
    if (status === 0) break;
    expect(stderr).toBe("");

    const statuses = box.json(["list-decisions", "--include-superseded"]).decisions.map(({ status }) => status);
    const isResolved = box.read("open-questions.md").includes("Resolved by D2");
    expect(statuses).toEqual(isResolved ? ["active", "superseded"] : ["active"]);
    expect(readdirSync(join(box.folder, "history/staged")).length === 0 || !isResolved).toBe(true);
    outcomes.add(isResolved);
  }
  expect(outcomes).toEqual(new Set([false, true]));
});

test("what a pull brings survives our next write, and a running server finds it at once", async () => {
  const box = project();
  const [changed, removed] = [box.decide("Cache in Redis"), box.decide("Log to syslog")];
  const { call } = await box.connect();
  expect(await call("search_decisions", { query: "syslog" })).toContain("D002");

  for (const [number, title] of [
    [3, "Use walrus"],
    [4, "Use narwhal"],
    [5, "Use manatee"],
  ]) {
    box.write(`decisions/00${number}-x.md`, decisionText(number, title));
  }
  box.write(changed, box.read(changed).replaceAll("Redis", "Valkey"));
  rmSync(join(box.folder, removed));

  expect(await call("propose_decision", { title: "Use dugong", rationale: "It came after the pull." })).toContain(
    "006-use-dugong",
  );
  for (const word of ["walrus", "narwhal", "manatee", "valkey", "dugong"])
    expect(await call("search_decisions", { query: word })).toMatch(/- D00\d/);
  for (const word of ["syslog", "redis"])
    expect(await call("search_decisions", { query: word })).not.toMatch(/- D00\d/);
});

test.each([
  ["deleted", (box) => rmSync(join(box.home, "cache"), { recursive: true })],
  ["overwritten", (box) => writeFileSync(indexFile(box), "not a database".repeat(999))],
  ["damaged inside", (box) => writeFileSync(indexFile(box), readFileSync(indexFile(box)).fill(0xff, 8192))],
])("an index that is %s loses nothing", (_how, damage) => {
  const box = project();
  box.decide("Cache in Redis");
  const history = box.json(["log"]);
  damage(box);

  expect(titles(box, "redis")).toEqual(["Cache in Redis"]);
  expect(box.json(["log"])).toEqual(history);
});

test("a server carries on when its index is deleted under it", async () => {
  const box = project();
  const { call } = await box.connect();
  await call("propose_decision", { title: "Cache in Redis", rationale: "Sessions need to be shared." });
  // In one step, since a server that is still warming up would refill the folder as it is being emptied.
  renameSync(join(box.home, "cache"), join(box.root, "trash"));
  box.decide("Log to syslog");

  expect(await call("list_decisions")).toMatch(/D002.*\n.*D001/);
});

test.each(['{"projects": {', "[]", '{"projects": {}, "schema_version": 9}'])(
  "the damaged registry %j is reported and never overwritten",
  (text) => {
    const box = project();
    const registry = join(box.home, "registry.json");
    writeFileSync(registry, text);

    for (const args of [["init", "other", "--force"], ["status"], ["reconnect"], ["projects", "rm", box.id, "--yes"]]) {
      expect(box.attempt(args)).toMatchObject({ status: 1, stderr: expect.stringContaining(registry) });
    }
    expect(readFileSync(registry, "utf8")).toBe(text);
  },
);

test("200 writes take at most five times their own size in history", async () => {
  const box = project();
  const { call } = await box.connect();
  const sentence = (round) =>
    `In round ${round} we weighed the options for the billing service and wrote down what we found. `;
  let written = 0;
  for (let round = 0; round < 50; round++) {
    const writes = {
      propose_decision: { title: `Choice ${round}`, rationale: sentence(round).repeat(3) },
      flag_question: { question: sentence(round) },
      update_state: { delta: sentence(round).repeat(2) },
    };
    const update = { operation: "update", affected_decision_id: "1", rationale: sentence(round) };
    for (const [name, input] of [...Object.entries(writes), ["propose_decision", update]]) {
      await call(name, input);
      written += Object.values(input).join("").length;
    }
  }

  expect(box.json(["log", "-n", "1"])[0].version).toBe(201);
  expect(statSync(join(box.folder, "history/log.jsonl")).size / written).toBeLessThanOrEqual(5);
});

test("an index that is damaged anywhere is rebuilt by the call that meets the damage", { tags: "soak" }, () => {
  const app = project();
  app.decide("Queue jobs in PostgreSQL", { rejected: { Kafka: "Too much to run." } });
  const cache = join(app.home, "cache");
  const [path, whole] = [...filesUnder(cache)].find(([name]) => name.endsWith("index.db"));

  for (let page = 1; page * 4096 < whole.length; page += 2) {
    writeFileSync(
      join(cache, path),
      Buffer.from(whole).fill(7, page * 4096, Math.min(whole.length, (page + 2) * 4096)),
    );
    expect(app.text(["check-decision", "Use Kafka"])).toContain("- D001");
  }
});

test("a lock file that was written into does not stop writes", () => {
  const app = project();
  writeFileSync(join(app.home, "locks", `${app.id}.lock`), "left by a backup tool");

  expect(app.decide("Queue jobs in PostgreSQL")).toContain("001");
});

test.each(["stale", "missing"])("where nothing can be written, reads see hand edits with a %s index", (index) => {
  const app = project();
  app.decide("Queue jobs in PostgreSQL", { rejected: { Kafka: "Too much to run." } });
  app.write("decisions/002-cache.md", decisionText(2, "Cache pages in Varnish"));
  if (index === "missing") rmSync(join(app.home, "cache"), { recursive: true });
  const before = filesUnder(app.folder);
  // A limit on the size of files binds root too, which permissions do not.
  const confined = (...args) =>
    spawnSync("sh", ["-c", 'ulimit -f 0; exec "$@"', "sh", process.execPath, EXECUTABLE, ...args], {
      cwd: app.repo,
      env: app.env,
      encoding: "utf8",
    });

  expect(confined("check-decision", "Use Kafka").stdout).toContain("decision-001");
  expect(confined("get-context").stdout).toContain("Cache pages in Varnish");
  const refused = confined("note", "Deploy on merge");
  expect([refused.status, JSON.parse(refused.stdout).error.code]).toEqual([1, "unwritable"]);
  expect(filesUnder(app.folder)).toEqual(before);
  expect(app.decide("Deploy on merge")).toContain("003");
});

test("hits with the same score keep their order through edits and a rebuilt index", () => {
  const app = project();
  const save = (number, more) => app.write(`decisions/00${number}-x.md`, decisionText(number, "Cache pages", { more }));
  const found = () => app.json(["search-decisions", "cache", "--limit", "2"]).results.map(({ number }) => number);
  for (const number of [1, 2, 3, 4, 5, 6, 7]) save(number);
  expect(found()).toEqual([1, 2]);

  save(1, "owner: web\n");
  expect(found()).toEqual([1, 2]);
  rmSync(join(app.home, "cache"), { recursive: true });
  expect(found()).toEqual([1, 2]);
});
