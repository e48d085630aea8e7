import { expect, onTestFinished, test } from "vitest";
import { Collection } from "../../core/search/collection.ts";
import { SearchIndex } from "../../core/search/search-index.ts";
import { Database } from "../../lib/sqlite.ts";
import { DECISIONS } from "../decisions/kind.ts";
import { checkChanges } from "./check-changes.ts";
import { addedFile, parseDiff } from "./diff.ts";
import { reportGithub, reportMarkdown, reportSarif, reportText } from "./report-formats.ts";

async function recordOf(...decisions) {
  const texts = new Map(
    decisions.map(({ title = "Keep it simple", rejected, files = [] }, at) => [
      `decisions/${at + 1}-a.md`,
      `---\nfiles_affected: ${JSON.stringify(files)}\n---\n# ${title}\n\nWhy.\n${rejected ? `\n## Rejected Alternatives\n\n### ${rejected}\n\nToo much.\n` : ""}`,
    ]),
  );
  const database = new Database(":memory:");
  onTestFinished(() => database.close());
  database.exec(`${Collection.SCHEMA};${SearchIndex.SCHEMA}`);
  const source = {
    refresh: async () => {},
    read: async (path) => texts.get(path),
    changesSince: async () => ({ paths: [...texts.keys()], cursor: "all", remaining: 0, reset: true }),
  };
  const record = new Collection(DECISIONS, source, database);
  await record.refresh();
  return record;
}

/** Decisions come from the index or, for the base of a branch, as a list. Both must give the same report. */
async function check(opening, changes, repository?) {
  const record = await opening;
  const report = await checkChanges(record, changes, { repository, prefix: "" });
  expect(await checkChanges({ find: (label) => record.find(label) }, changes, { repository, prefix: "" })).toEqual(
    report,
  );
  return report;
}
const found = async (decisions, path, text) => {
  const { rejected, doubtful } = await check(recordOf(...decisions), [addedFile(path, text)]);
  return [...rejected, ...doubtful];
};
const patch = (path, body) => parseDiff(`--- a/${path}\n+++ b/${path}\n@@ -10,3 +10,4 @@\n${body}\n`);

test.each([
  ["Kafka", "package.json", '{ "dependencies": { "kafkajs": "^2.2.4" } }'],
  ["Apache Kafka for events", "requirements-dev.txt", "confluent_kafka[avro]>=2 # events"],
  ["A broker (Kafka, RabbitMQ)", "pyproject.toml", '[project]\ndependencies = [\n  "pika>=1",\n]'],
  ["Celery", "pyproject.toml", '[tool.poetry.dependencies]\ncelery = "^5"'],
  ["Diesel or SeaORM", "api/Cargo.toml", '[dependencies.sea-orm]\nversion = "1"'],
  ["GORM", "go.mod", "require (\n\tgorm.io/gorm v1.25.0\n)"],
  ["Gin", "main.go", 'import (\n\t"github.com/gin-gonic/gin"\n)'],
  ["Use Sidekiq", "Gemfile", "gem 'sidekiq', '~> 7'"],
  ["Kafka", "pom.xml", "<dependency>\n<artifactId>spring-kafka</artifactId>"],
  ["Lombok", "build.gradle.kts", 'compileOnly("org.projectlombok:lombok:1.18.30")'],
  ["MongoDB", "App.csproj", '<PackageReference Include="MongoDB.Driver" Version="2" />'],
  ["Guzzle / GuzzleHttp", "composer.json", '{"require": {"guzzlehttp/guzzle": "^7"}}'],
  ["Moment.js", "a.ts", 'import moment from "moment";'],
  ["moment", "a.cjs", "const m = require('moment/locale/de');"],
  ["Styled Components", "a.tsx", 'import styled from "styled-components";'],
  ["Amazon SQS", "a.ts", 'import {\n  Client,\n} from "@aws-sdk/client-sqs";'],
  ["Amazon SQS", "main.tf", 'resource "aws_sqs_queue" "jobs" {'],
  ["Redis with BullMQ", "a.ts", 'const { Queue } = await import("bullmq");'],
  ["Storing sessions in Redis", "a.py", "import redis"],
  ["MongoDB", "a.py", "from pymongo import MongoClient"],
  ["Kafka", "A.java", "import org.apache.kafka.clients.producer.Producer;"],
  ["Kafka", "a.ts", "const producer = new KafkaProducer(config);"],
  ["Kafka", "a.ts", "const brokers = process.env.KAFKA_BROKERS;"],
  ["Postgres", "compose.yaml", "services:\n  db:\n    image: postgres:16"],
  ["RabbitMQ", ".env.example", "BROKER=amqp://localhost"],
  ["Celery", "Dockerfile", "RUN pip install -U celery==5.3"],
  ["better-sqlite3", "a.ts", 'import Database from "better-sqlite3";'],
  ["ESLint with Prettier", "ci.yml", "  - run: npx prettier --check ."],
  ["Advisory locks", "a.ts", 'await db.query("SELECT pg_advisory_lock($1)");'],
  ["A React single-page app", "package.json", '{ "dependencies": { "react": "19" } }'],
])("%s is found in %s: %s", async (rejected, path, text) => {
  expect(await found([{ rejected }], path, text)).toMatchObject([{ alternative: rejected, path }]);
});

test.each([
  ["Kafka", "README.md", 'import { Kafka } from "kafkajs";'],
  ["Kafka", "a.ts", "// new Kafka() was too much\n/*\nimport x from 'kafkajs'\n*/"],
  ["Kafka", "a.ts", 'log("Kafka.send() is not used"); const s = `\nimport k from "kafkajs"\n`;'],
  ["Kafka", "a.ts", `const example = 'import k from "kafkajs"';`],
  ["Kafka", "a.ts", 'const tick = /[`"]/;\nconst s = `\nnew Kafka()`;'],
  ["Kafka", "a.tsx", "<p>We dropped Kafka (too slow).</p>"],
  ["Kafka", "a.py", '"""\nimport kafka\n"""\n# import kafka'],
  ["Kafka", "a.yml", "# image: kafka\ndescription: no kafka here"],
  ["Kafka", "package.json", '{ "keywords": ["kafka"], "scripts": { "kafka": "1" } }'],
  ["Kafka", "pyproject.toml", '[project]\nkeywords = ["kafka"]'],
  ["Kafka", "go.mod", "\tgithub.com/segmentio/kafka-go v0.4.0 // indirect"],
  ["Kafka", "pnpm-lock.yaml", "  image: kafka"],
  ["Kafka", "vendor/a.js", 'require("kafkajs")'],
  ["Kafka", "a.go", '// Code generated by protoc. DO NOT EDIT.\nimport "github.com/segmentio/kafka-go"'],
  ["Moment", "a.ts", 'const moment = now(); moment.add(1); import x from "./moment";'],
  ["Express", "a.ts", 'import limit from "express-rate-limit"; expressInterest();'],
  ["Polling", "a.ts", "startPolling();"],
  ["Logging to files", "a.py", "import logging"],
  ["A database per venue", "a.py", "import database"],
  ["JSON for config", "a.py", "import json"],
  ["React class components", "a.tsx", 'import React from "react";'],
  ["Dropping Redis", "a.py", "import redis"],
  ["Replace Redis with Valkey", "a.py", "import redis"],
  ["Jest", "package.json", '{ "devDependencies": { "@testing-library/jest-dom": "6" } }'],
  ["ESLint", "a.ts", 'import { parse } from "toml-eslint-parser";'],
  ["Vite", "a.ts", 'import { test } from "vitest";'],
])("%s is not found in %s: %s", async (rejected, path, text) => {
  expect(await found([{ rejected }], path, text)).toEqual([]);
});

test("what another decision adopts counts only where it does the rejected job", async () => {
  const decisions = [{ rejected: "Redis for sessions" }, { title: "Cache pages in Redis" }];
  expect(await found(decisions, "cache.py", "import redis")).toEqual([]);
  expect(await found(decisions, "sessions.py", "import redis")).toHaveLength(1);
  expect(await found([decisions[0], { title: "Use SQS instead of Redis" }], "cache.py", "import redis")).toHaveLength(
    1,
  );
});

test("a technique counts only in the files that its decision governs", async () => {
  const decisions = [{ rejected: "Advisory locks", files: ["holds"] }];
  expect(await found(decisions, "holds/a.ts", "takeAdvisoryLock();")).toHaveLength(1);
  expect(await found(decisions, "migrate/a.ts", "takeAdvisoryLock();")).toEqual([]);
});

test("a decision about another repository rejects nothing here", async () => {
  const [record, changes] = [recordOf({ rejected: "Kafka", files: ["api:src"] }), [addedFile("a.py", "import kafka")]];
  expect((await check(record, changes, "web")).rejected).toEqual([]);
  expect((await check(record, changes, "api")).rejected).toHaveLength(1);
});

test("a new version, a moved line and one more use bring nothing in", async () => {
  const rejected = async (changes) => (await check(recordOf({ rejected: "Kafka" }), changes)).rejected;
  expect(await rejected(patch("package.json", '-  "kafkajs": "^1.0.0",\n+  "kafkajs": "^2.0.0",'))).toEqual([]);
  expect(await rejected([...patch("a.py", "-import kafka"), ...patch("b.py", "+import kafka")])).toEqual([]);
  expect(await rejected(patch("a.py", " import kafka\n+kafka.send(1)"))).toEqual([]);
  expect(await rejected(patch("a.ts", "  * Before, we called\n+ * Kafka.send() here.\n  */"))).toEqual([]);
  expect(await rejected(patch("package.json", '   "a": "1",\n+  "kafkajs": "^2.0.0",'))).toMatchObject([{ line: 11 }]);
});

test("paths are read from renames, quoted names, binary files and plain diffs", () => {
  const diff = [
    "diff --git a/old name.ts b/new name.ts\nsimilarity index 100%\nrename from old name.ts\nrename to new name.ts",
    'diff --git "a/caf\\303\\251\\t.png" "b/caf\\303\\251\\t.png"\nBinary files differ',
    "diff --git a/a b/c.sql b/a b/c.sql\n--- a/a b/c.sql\t\n+++ /dev/null\n@@ -1,2 +0,0 @@\n--- a comment\n-x\n\\ No newline at end of file",
    "--- src/x.py\t2026-01-01\n+++ src/x.py\t2026-01-02\n@@ -1 +1 @@\n-a\n+b\n-- \n2.39.5\n",
  ].join("\n");
  const summary = (text) =>
    parseDiff(text).map(({ path, renamedFrom, hunks }) => [path, renamedFrom, hunks.flat().length]);
  expect(summary(diff)).toEqual([
    ["new name.ts", "old name.ts", 0],
    ["café\t.png", undefined, 0],
    ["a b/c.sql", undefined, 2],
    ["src/x.py", undefined, 2],
  ]);
  expect(summary(`\uFEFF${diff.replaceAll("\n", "\r\n")}`)).toEqual(summary(diff));
  expect(summary(diff.replaceAll("\n", "  \r")).map(([path]) => path)).toEqual(summary(diff).map(([path]) => path));
  expect(() => parseDiff("I changed some files")).toThrow("not a unified diff");
});

test.each([
  ["diff.srcPrefix", "diff --git before/src/a b.ts new/src/a b.ts\n--- before/src/a b.ts\t\n+++ new/src/a b.ts\t\n"],
  ["diff.noprefix", "diff --git src/a b.ts src/a b.ts\n--- src/a b.ts\t\n+++ src/a b.ts\t\n"],
  ["diff.mnemonicPrefix", "diff --git i/src/a b.ts w/src/a b.ts\n--- i/src/a b.ts\t\n+++ w/src/a b.ts\t\n"],
  ["color.diff.meta", "\x1b[33mdiff --git a/src/a b.ts b/src/a b.ts\x1b[m\n"],
  [
    "diff -ru old new",
    'diff -ru "old/src/a b.ts" "new/src/a b.ts"\n--- "old/src/a b.ts"\t2026\n+++ "new/src/a b.ts"\t2026\n',
  ],
])("a diff made with %s names the file as the repository does", (_, header) => {
  expect(parseDiff(`${header}@@ -1 +1 @@\n-a\n+b`)).toMatchObject([{ path: "src/a b.ts", hunks: [{ length: 2 }] }]);
});

test("users' text stays text in every format", async () => {
  const title = "100% <img src=x> [a](http://x) @team {0} ::error::";
  const report = await check(recordOf({ title, rejected: "Kafka" }), [addedFile("a,b:`c\n::stop.py", "import kafka")]);
  const [command, summary, ...more] = reportGithub(report).split("\n");
  expect(command).toMatch(/^::warning file=a%2Cb%3A`c%0A%3A%3Astop\.py,line=1,title=D001::D001 “100%25/);
  expect([summary, more]).toEqual([expect.stringMatching(/^1 file changed/), []]);
  expect(reportMarkdown(report)).toContain("\\<img src=x\\> \\[a\\](http:\u2060//x) @\u2060team");
  const [{ message, locations }] = JSON.parse(reportSarif(report)).runs[0].results;
  expect(message.text).toContain("\\[a\\](http://x) @team {{0}}");
  expect(locations[0].physicalLocation.artifactLocation.uri).toBe("a%2Cb%3A%60c%0A%3A%3Astop.py");
});

test("an alternative that many files bring in is explained once", async () => {
  const changes = Array.from({ length: 25 }, (_, at) => addedFile(`src/${at}.ts`, 'import "kafkajs";'));
  const text = reportText(await check(recordOf({ rejected: "Kafka" }), changes));

  expect(text.match(/Too much/g)).toHaveLength(1);
  expect(text).toMatch(/25 uses.*src\/0\.ts:1 imports kafkajs.*and 5 more/s);
});

test("on GitHub each decision is annotated once before any is annotated twice", async () => {
  const changes = Array.from({ length: 12 }, (_, at) =>
    addedFile(`${at}.py`, at < 11 ? "import kafka" : "import celery"),
  );
  const report = await check(recordOf({ rejected: "Kafka" }, { rejected: "Celery" }), changes);
  expect(
    reportGithub(report)
      .match(/(?<=title=)D\d+/g)
      .slice(0, 3),
  ).toEqual(["D001", "D002", "D001"]);
});
