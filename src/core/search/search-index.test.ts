import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, onTestFinished, test } from "vitest";
import { scratchFolder } from "../../../test/support/scratch.ts";
import { Database } from "../../lib/sqlite.ts";
import { SearchIndex } from "./search-index.ts";

const note = (title, body = "", keys = []) => ({ title, keys, body });

const FIVE = [
  note("Queue jobs in Postgres", "One database is enough to run, and a job commits with its data.", [
    "Kafka",
    "Amazon SQS",
  ]),
  note("Release on merge", "Small releases fail less often and are easy to roll back.", ["Weekly release train"]),
  note("Paginate with cursors", "Every list returns a nextPageToken, since offsets skip rows.", ["Offset pagination"]),
  note("Keep sessions on the server", "We must be able to end a session at once.", ["JWT in local storage"]),
  note("Deploy to Kubernetes", "The platform team already runs a cluster for us.", ["Heroku"]),
];

function filler(count) {
  const word = (seed) => `w${(seed * 7919) % 3001}`;
  return Array.from({ length: count }, (_, n) =>
    note(`${word(n)} ${word(n + 1)}`, Array.from({ length: 30 }, (_, at) => word(n * 31 + at)).join(" ")),
  );
}

function indexOf(documents, path = ":memory:") {
  const database = new Database(path);
  onTestFinished(() => database.close());
  database.exec(SearchIndex.SCHEMA);
  const index = new SearchIndex(database, "decisions");
  const ids = database.write(() => index.add(documents));
  const cuesOf = (id) => {
    const { title, keys, phrases = [], isProposed = false } = documents[ids.indexOf(id)];
    return { title, requests: phrases, ruledOut: keys, isProposed };
  };
  const find = (query, options) =>
    index
      .rank(query, { limit: 5, cuesOf, ...options })
      .map((match) => ({ ...match, title: documents[ids.indexOf(match.id)].title }));
  const strong = (query, options) => find(query, options).flatMap((match) => (match.strong ? match.title : []));
  return { database, index, ids, find, strong };
}

describe.each([0, 10_000])("with %i other documents", (others) => {
  test("strength means the same", () => {
    const { find, strong } = indexOf([...FIVE, ...filler(others)]);

    expect(strong("Kafka")).toEqual(["Queue jobs in Postgres"]);
    expect(strong("Publish order events to Kafka so that billing can consume them")).toEqual([
      "Queue jobs in Postgres",
    ]);
    expect(find("Fix the colour of the team logo on the pricing page")[0].strong).toBe(false);
    expect(find("Translate the footer")).toEqual([]);
  });

  test("a few words are strong when they name a thing", () => {
    const { strong, ids } = indexOf([...FIVE, ...filler(others)]);

    for (const named of [
      "use kafka",
      "switch to Heroku",
      "move it to postgres",
      "use the JWT",
      "try a release train",
      "run Kafka",
    ])
      expect(strong(named), named).toHaveLength(1);
    const similarities = () => new Map([[ids[1], 0.5]]);
    expect(strong("ship it", { similarities })).toEqual([]);
    expect(strong("ship weekly", { similarities })).toEqual(["Release on merge"]);
  });

  test("a request that a decision applies to is strong, beside decisions that have none", () => {
    const phrases = ["delete a customer for good", "honour an erasure request", "purge old accounts"];
    const erasure = note("Anonymise people", "Invoices must outlive their buyers.");
    const request = "Add a button to delete the customer for good";

    expect(indexOf([...FIVE, erasure, ...filler(others)]).strong(request)).toEqual([]);
    const { strong } = indexOf([...FIVE, { ...erasure, phrases }, ...filler(others)]);
    expect(strong(request)).toEqual(["Anonymise people"]);
    expect(strong("Show the customer's avatar in the page header")).toEqual([]);
    expect(strong("use kafka")).toEqual(["Queue jobs in Postgres"]);
  });
});

test.each(["restart the server", "restart server", "please restart server", "merge it"])(
  "a small record does not take the words of all software work for rare: %s",
  (chore) => {
    expect(indexOf(FIVE).find(chore)).toMatchObject([{ strong: false }]);
  },
);

test("a proposal needs more evidence than a decision in force", () => {
  const pointsWhen = (isProposed) => indexOf([{ ...FIVE[0], isProposed }]).find("Kafka")[0].verdict.points;

  expect(pointsWhen(true)).toBeLessThan(pointsWhen(false));
  expect(pointsWhen(true)).toBeGreaterThan(0);
});

test.each([
  [
    "Wir drucken die Etiketten mit dem Laser, weil der Druck nicht verblasst",
    "Bitte die Liste mit der Maus nicht sortieren",
  ],
  ["Las facturas de la tienda se guardan en el archivo", "Cambia el color de la barra en el menú"],
  ["Nous gardons les factures dans le coffre de la banque", "Change la couleur de la barre dans le menu"],
])("articles and pronouns are no evidence in other languages either: %s", (text, unrelated) => {
  const { find, strong } = indexOf([note(text, text)]);

  expect(find(unrelated)).toEqual([]);
  expect(strong(text)).toEqual([text]);
});

test("a name or an English word that is an article elsewhere still counts", () => {
  const { find } = indexOf([note("Publish under MIT"), note("Let workers die")]);

  expect(find("MIT")).toMatchObject([{ title: "Publish under MIT" }]);
  expect(find("why does it die")).toMatchObject([{ title: "Let workers die" }]);
});

test("a word counts for more in a key or a title than in a body", () => {
  const { find } = indexOf([
    note("First", "We looked at Redis."),
    note("Redis for sessions"),
    note("Third", "", ["Redis"]),
  ]);

  expect(find("redis").map(({ title }) => title)).toEqual(["Third", "Redis for sessions", "First"]);
});

test.each([
  ["numbered lines", (steps) => steps.map((step, at) => `${at + 1}. ${step}`).join("\n")],
  ["one numbered line", (steps) => steps.map((step, at) => `${at + 1}) ${step}`).join(" ")],
  ["check boxes with CRLF", (steps) => steps.map((step) => `- [ ] ${step}`).join("\r\n")],
  ["prose", (steps) => steps.join(". ")],
])("each conflict in a long plan is strong, written as %s", (_, write) => {
  const chores = Array.from({ length: 30 }, (_, at) => `Rename helper${at} and tidy the imports of module${at}`);
  const plan = write([...chores.slice(0, 9), "Send emails through Kafka", ...chores.slice(9), "Host it on Heroku"]);

  expect(indexOf(FIVE).strong(plan).sort()).toEqual(["Deploy to Kubernetes", "Queue jobs in Postgres"]);
});

test("a match names the query's own words, most telling first", () => {
  expect(indexOf(FIVE).find("Move the data over to KAFKA")[0].words).toEqual(["KAFKA", "data"]);
});

test.each([
  ["next_page_token", "Return a nextPageToken"],
  ["page tokens", "Return a nextPageToken"],
  ["nextpagetoken", "Return a next-page-token"],
  ["src/billing/invoice.ts", "Invoices are immutable"],
  ["k8s", "Run on Kubernetes"],
  ["pg", "Store it in PostgreSQL"],
  ["PostgreSQL", "Store it in postgres"],
  ["CI", "Continuous integration on every push"],
  ["continuous integration", "CI on every push"],
  ["resume", "Résumé uploads"],
  ["Re\u0301sume\u0301", "Resume uploads"],
  ["strasse", "Straße als Pflichtfeld"],
  ["authentification", "L’authentification unique"],
  ["ОЧЕРЕДЬ", "Одна очередь"],
  ["ｋａｆｋａ", "改用Kafka队列"],
  ["消息队列", "订单服务改用消息队列"],
  ["库", "数据库迁移"],
  ["キュー", "注文サービスはメッセージキューを使う"],
  ["메시지 큐", "주문 서비스는 메시지큐를 사용한다"],
])("%s finds %s", (query, title) => {
  expect(indexOf([note(title), note("Something else")]).find(query)).toMatchObject([{ title }]);
});

test("text without spaces matches strongly, and shows the run that matched", () => {
  const { find } = indexOf([note("订单服务改用消息队列"), note("ログはJSONで出力します")]);

  expect(find("我想去掉消息队列")).toMatchObject([{ strong: true, words: ["消息队列"] }]);
  expect(find("ボタンの色を変更します")).toEqual([]);
});

test("names that only look alike stay apart", () => {
  const { find } = indexOf([note("Write it in C++"), note("Write it in C#"), note("Write it in C"), note("Use Java")]);

  for (const language of ["C++", "C#", "C"])
    expect(find(language)).toMatchObject([{ title: `Write it in ${language}` }]);
  expect(find("JavaScript")).toEqual([]);
});

test.each(["C++", "won't", "api/v2", '6" disk', "(draft", "a:b", "NOT"])("%s is plain text", (query) => {
  const { find } = indexOf([note("Found", `Before ${query} after`), note("Other", "Unrelated words")]);

  expect(find(query)).toMatchObject([{ title: "Found" }]);
});

test("a query with no subject is never strong", () => {
  const { find, strong } = indexOf([note("Do it all over again"), ...FIVE]);

  expect(strong("do it")).toEqual([]);
  expect(find("*")).toEqual([]);
});

test("everyday words are weak, unless one is used as a name", () => {
  const { strong } = indexOf([note("Make workers run in Node", "We go with what works.", ["Go"]), ...FIVE]);

  expect(strong("yes, go ahead")).toEqual([]);
  expect(strong("Make it work")).toEqual([]);
  expect(strong("Rewrite the importer in Go")).toEqual(["Make workers run in Node"]);
});

test("a project's aliases work in both directions, and only where they are given", () => {
  const { strong } = indexOf([note("The billing service owns refunds"), note("Bifrost retries twice")]);
  const aliases = [
    ["ledger", "billing service"],
    ["bifrost", "API gateway"],
  ];

  expect(strong("ledger", { aliases })).toEqual(["The billing service owns refunds"]);
  expect(strong("api gateway", { aliases })).toEqual(["Bifrost retries twice"]);
  expect(strong("ledger")).toEqual([]);
});

test("the filter is asked in rank order until the limit is met", () => {
  const { index, ids } = indexOf(
    Array.from({ length: 100 }, (_, at) => note("Note", `cache ${"padding ".repeat(at)}`)),
  );
  const asked = [];

  const matches = index.rank("cache", { limit: 2, accept: (id) => asked.push(id) > 50 });

  expect(matches.map(({ id }) => id)).toEqual(ids.slice(50, 52));
  expect(asked).toEqual(ids.slice(0, 52));
});

test("the best few of a plan are the start of its whole ranking, however many tie or are filtered out", () => {
  const word = fc.nat(11).map((n) => `w${n}`);
  const text = fc.array(word, { minLength: 1, maxLength: 3 }).map((words) => words.join(" "));
  const { index } = indexOf(fc.sample(fc.tuple(text, text), { seed: 3, numRuns: 600 }).map((texts) => note(...texts)));
  const settleTie = (ids) => ids.toSorted((a, b) => b - a);
  fc.assert(
    fc.property(fc.array(text, { minLength: 1, maxLength: 4 }), fc.nat(4), fc.nat(200), (steps, more, skipped) => {
      const accept = (id) => id % (skipped + 1) === 0;
      const whole = index.rank(steps.join("\n"), { limit: 600, settleTie }).filter(({ id }) => accept(id));
      expect(index.rank(steps.join("\n"), { limit: more + 1, accept, settleTie })).toEqual(whole.slice(0, more + 1));
    }),
    { seed: 1, numRuns: 60 },
  );
});

test("another connection's writes are seen at once, and a rolled-back one is not", () => {
  const path = join(scratchFolder(), "index.db");
  const { database, index, ids } = indexOf(FIVE, path);
  const second = new Database(path);
  onTestFinished(() => second.close());
  const other = new SearchIndex(second, "decisions");
  const found = () => index.rank("kafka", { limit: 5 }).map(({ id }) => id);
  const failedWrite = () => {
    index.add([note("Kafka")]);
    throw new Error(`saw ${found().length}`);
  };

  expect(() => database.write(failedWrite)).toThrow("saw 2");
  second.write(() => other.add([note("Unrelated")]));
  expect(found()).toEqual([ids[0]]);
  second.write(() => other.remove([ids[0]]));
  expect(found()).toEqual([]);
});

test("indexes that share a database stay apart", () => {
  const { database, index } = indexOf(FIVE);
  const memories = new SearchIndex(database, "memories");
  memories.add([note("Kafka is down on Sundays")]);

  index.clear();

  expect(index.rank("kafka", { limit: 5 })).toEqual([]);
  expect(memories.rank("kafka", { limit: 5 })).toHaveLength(1);
});

test("after many rewrites the scores are those of a fresh index, and dead postings are gone", () => {
  const documents = [...FIVE, ...filler(300)];
  const stored = ({ database }) => database.get("SELECT sum(length(postings)) AS bytes FROM search_postings").bytes;
  const scores = ({ index }) => index.rank("kafka w7 w1917 release", { limit: 50 }).map(({ score }) => score);
  const fresh = indexOf(documents);
  const worn = indexOf(documents);

  let ids = worn.ids;
  for (let round = 0; round < 10; round++) {
    const added = worn.index.add(documents.toReversed());
    worn.index.remove([...ids, ...ids, 999_999]);
    ids = added;
  }

  expect(scores(worn)).toEqual(scores(fresh));
  expect(stored(worn)).toBe(stored(fresh));
});

test("any text can be indexed and asked for", () => {
  const { index } = indexOf(FIVE);
  const text = fc.oneof(fc.string(), fc.string({ unit: "binary" }), fc.string({ unit: "grapheme" }));
  const property = fc.property(text, text, (title, query) => {
    const [id] = index.add([note(`${title} needle`, query, [title])]);
    const matches = index.rank(`${query} needle`, { limit: 1000 });
    expect(matches.map((match) => match.id)).toContain(id);
    expect(matches.every(({ score }) => Number.isFinite(score))).toBe(true);
  });
  fc.assert(property, { seed: 3, numRuns: 200 });
});

test("a word is found at the end of a huge line, and at the end of a huge prompt", () => {
  const { find, strong } = indexOf([...FIVE, note("Dump", `${"a.".repeat(100_000)} ${"x".repeat(800_000)} quokka`)]);

  expect(find("quokka")).toMatchObject([{ title: "Dump" }]);
  expect(strong(`${"at line 12 of the trace ".repeat(5000)}\nSwitch to Kafka`)).toEqual(["Queue jobs in Postgres"]);
});

test("similarity finds what shares no word, and a document without a vector keeps its keyword score", () => {
  const { find, ids } = indexOf(FIVE);
  const similarities = () =>
    new Map([
      [ids[1], 0.6],
      [ids[2], 0.2],
    ]);

  expect(find("ship on Fridays", { similarities, cuesOf: undefined })).toMatchObject([
    { title: "Release on merge", strong: true, words: [] },
  ]);
  expect(find("Kafka", { similarities })[0]).toEqual(find("Kafka")[0]);
});
