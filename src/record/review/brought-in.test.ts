import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { expect, test } from "vitest";
import { writeFile } from "../../../test/support/sandbox.ts";
import { scratchFolder } from "../../../test/support/scratch.ts";
import { findGitCheckout } from "../../lib/git-checkout.ts";
import { indexDecision } from "../decisions/indexing.ts";
import { rejectedIn } from "./brought-in.ts";

function rejecting(name, front = "") {
  const text = `---\n${front}\n---\n# Keep it simple\n\nWhy.\n${name && `\n## Rejected Alternatives\n\n### ${name}\n\nNo.\n`}`;
  const { item } = indexDecision("decisions/1-a.md", text);
  return { decisions: { find: () => [item] } };
}

function checkout(files) {
  const root = scratchFolder();
  execFileSync("git", ["init", "-q", root]);
  for (const [path, text] of Object.entries(files)) writeFile(join(root, path), text);
  return { root, cwd: root, git: findGitCheckout(root) };
}

const verdict = async (rules, act, repository?) =>
  (await rejectedIn(rules, act, { repository }))[0]?.certainty ?? "none";
const writing = (path, after, before?) => ({ files: [{ path, before, after }] });

test.each([
  ["sure", "Yup", { command: "sudo sh -c 'npm i yup@1'" }],
  ["sure", "request", { command: "npm i request" }],
  ["sure", "The requests library", { command: "apt install python3-requests" }],
  ["sure", "yup/joi", { command: "npm i joi" }],
  ["sure", "Yup", { command: "cat > a.ts <<EOF\nimport * as y from 'yup'\nEOF" }],
  ["sure", "Flask", { command: "echo flask >> requirements.txt" }],
  ["sure", "Flask", writing("a.py", "import os, flask")],
  ["sure", "AssertJ", writing("A.java", "import static org.assertj.core.api.Assertions.assertThat;")],
  ["sure", "Gson", writing("build.gradle", "api 'com.google.code.gson:gson:2'")],
  ["sure", "Kafka", writing("A.java", "import org.springframework.kafka.core.KafkaTemplate;")],
  ["sure", "CookieJar", writing("a.ts", "new CookieJar();")],
  ["sure", "Objects.hash", writing("A.java", "return Objects.hash(a);")],
  ["doubtful", "friendly_id", writing("a.rb", "extend FriendlyId::Slugged")],
  ["none", "friendly_id", writing("a.ts", "friendlyId(user); new FriendlyIdParser();")],
  ["doubtful", "Kafka", writing("a.ts", "new KafkaProducer();")],
  ["doubtful", "Kafka", writing("a.py", "from shop.kafka_free import queue")],
  ["doubtful", "A React single-page app", { command: "npm i react" }],
  ["doubtful", "Yup", { command: "npm i yup-password" }],
  ["doubtful", "MongoDB", writing("a.ts", 'expect(isAllowed("mongodb://a")).toBe(false);')],
  ["sure", "Yup", writing("a.ts", 'import * as y from "npm:yup@1";')],
  ["sure", "Yup", { command: "npm pkg set devDependencies.yup=1" }],
  ["sure", "MongoDB", writing(".gitlab-ci.yml", "test:\n  services: [mongo]\n  script: make")],
  ["none", "jQuery", { command: "npm i -D eslint-plugin-no-jquery" }],
  ["none", "CookieJar", writing("a.ts", "new CookieJarReader(); readCookieJar();")],
  ["none", "A local Elasticsearch nginx proxy", writing("a.tf", 'resource "aws_elasticsearch_domain" "a" {}')],
  ["none", "Kafka", writing("a.ts", 'import a from "@/kafka";')],
  ["none", "Yup", { command: "echo \"import 'yup'\" > notes.md" }],
  ["none", "Yup", writing("package.json", '{"dependencies":{"yup":"2"}}', '{"devDependencies":{"yup":"1"}}')],
])("%s: %s in %j", async (expected, rejected, act) => {
  expect(await verdict(rejecting(rejected), act)).toBe(expected);
});

test("a name to avoid is one name, and a convention's count too", async () => {
  const rules = rejecting("", "avoid: [acme/lint]");
  expect(await verdict(rules, { command: "composer require acme/lint" })).toBe("sure");
  expect(await verdict(rules, { command: "composer require acme/core" })).toBe("none");
  const cron = rejecting("", "avoid: [whenever]");
  expect(await verdict(cron, { command: "bundle add whenever" })).toBe("sure");
  expect(await verdict(cron, writing("a.rb", "# whenever\nwhenever(ready)"))).toBe("none");
  const conventions = [{ id: "con-1", title: "Dates", triggers: { rule: "Use Temporal.", avoid: ["dayjs"] } }];
  expect(await rejectedIn({ ...rules, conventions }, { command: "bun add dayjs" }, {})).toMatchObject([
    { id: "con-1", reason: "Use Temporal.", certainty: "sure" },
  ]);
});

test("installing what a manifest declares is an upgrade, and declaring it again is doubtful", async () => {
  const manifest = '{ "dependencies": { "yup": "1" } }';
  const install = { command: "npm i yup@latest" };
  expect(await verdict(rejecting("Yup"), install, checkout({ "package.json": '{ "description": "yup" }' }))).toBe(
    "sure",
  );
  const repository = checkout({ "web/package.json": manifest });
  expect(await verdict(rejecting("Yup"), install, repository)).toBe("none");
  expect(await verdict(rejecting("Yup"), writing("api/package.json", manifest), repository)).toBe("doubtful");
});

test.each([
  [2, "sure"],
  [3, "doubtful"],
  [10, "none"],
])("with %i files that import it, one more is %s", async (count, expected) => {
  const files = Array.from({ length: count }, (_, at) => [`A${at}.java`, `import com.google.gson.Part${at};`]);
  const act = writing("B.java", "import com.google.gson.Gson;");
  expect(await verdict(rejecting("Gson"), act, checkout(Object.fromEntries(files)))).toBe(expected);
});
