import { join } from "node:path";
import { beforeAll, expect, onTestFinished, test } from "vitest";
import { download } from "../../src/core/search/embeddings/download.ts";
import { encoderIn, missingFiles } from "../../src/core/search/embeddings/model.ts";
import { Database } from "../../src/lib/sqlite.ts";
import { decisionText, filesUnder, project } from "../support/sandbox.ts";

// Kept between runs, since it is 91 MB.
const MODEL = join(import.meta.dirname, "../../node_modules/.cache/precedent-model");
const WITH_MODEL = { PRECEDENT_MODEL_DIR: MODEL, PRECEDENT_EMBEDDINGS: "1" };

const ERASURE = decisionText(1, "Anonymise users instead of deleting them", {
  body: "Personal data is overwritten and the row stays, so that audit trails keep their references.",
});
const PARAPHRASE = "For a GDPR erasure request, destroy the customer's account record";

beforeAll(async () => {
  for (const file of missingFiles(MODEL)) await download(file, MODEL);
});

// The first numbers that ONNX Runtime gives for the model's full-precision export.
test.each([
  ["Send the emails through Kafka", [0.0232, -0.0059, -0.0468, 0.0352, 0.016, -0.0592]],
  ["Größe der Café-Messpakete: 消息队列 (C++) 😀", [-0.044, 0.0605, 0.0522, 0.0149, -0.0013, 0.0454]],
  ["We queue background jobs in PostgreSQL. ".repeat(40), [-0.0256, -0.0442, -0.0238, -0.0101, -0.0532, -0.0378]],
])("the encoder agrees with the reference runtime (%#)", (text, expected) => {
  const vector = encoderIn(MODEL).embed(text);

  // Rounding to 16 bits moves a number by a few ten-thousandths.
  for (const [at, value] of expected.entries()) expect(Math.abs(vector[at] - value)).toBeLessThan(0.001);
});

test("turning embeddings on fetches the model once, and a paraphrase is then a lead", () => {
  const box = project();
  box.write("decisions/001-a.md", ERASURE);
  expect(box.text(["check-decision", PARAPHRASE])).toContain("No decision clearly bears on this.");
  const { NODE_EXTRA_CA_CERTS, HF_ENDPOINT } = process.env;

  box.run(["config", "set", "search.embeddings", "true"], { env: { NODE_EXTRA_CA_CERTS, HF_ENDPOINT } });

  expect(missingFiles(join(box.home, "models/all-MiniLM-L6-v2"))).toEqual([]);
  expect(box.json(["check-decision", PARAPHRASE]).related_decisions).toMatchObject([
    { id: "decision-001", matched_words: [] },
  ]);
  expect(box.json(["check-decision", "Fix the logo's colour"]).related_decisions).toEqual([]);
});

test("a running server finds a decision by meaning as soon as it is saved, and not once it is gone", async () => {
  const box = project({ env: WITH_MODEL, initArgs: ["--demo"] });
  const { call } = await box.connect();
  const check = () => call("check_decision", { proposed_approach: PARAPHRASE });
  expect(await check()).not.toContain("D099");

  box.write("decisions/099-a.md", ERASURE.replace("# 1 ", "# 99 "));
  expect(await check()).toMatch(/^- D099 {2}\[active\] .*by meaning/m);

  box.write("decisions/099-a.md", decisionText(99, "Indent with tabs"));
  expect(await check()).not.toContain("D099");
});

test("the prompt hook embeds a little and says what is left, until sync has done the rest", () => {
  const box = project({ env: WITH_MODEL, initArgs: ["--demo"] });
  box.write("decisions/099-a.md", ERASURE.replace("# 1 ", "# 99 "));
  box.run(["config", "set", "hooks.deadline_ms", "9000"]);
  const hook = (session_id) =>
    box.run(["hook", "user-prompt-submit"], {
      input: JSON.stringify({ prompt: PARAPHRASE, cwd: box.repo, session_id }),
    });
  expect(hook("first")).toContain("Only keywords can find 12 documents");

  box.run(["sync"]);

  expect(hook("second")).not.toContain("Only keywords");
  expect(box.text(["check-decision", PARAPHRASE])).toContain("Anonymise users");
});

test("sync embeds memories too", () => {
  const box = project({ env: WITH_MODEL });
  const off = { env: { PRECEDENT_EMBEDDINGS: "0" } };
  box.run(["store-memory", "--content", "The staging database is wiped every Sunday night."], off);

  box.run(["sync"]);

  const [index] = [...filesUnder(box.home).keys()].filter((path) => path.includes(box.id) && path.endsWith("index.db"));
  const database = new Database(join(box.home, index));
  onTestFinished(() => database.close());
  expect(database.all("SELECT collection FROM vectors")).toEqual([{ collection: "memories" }]);
});

test("a purge takes the vectors with it", () => {
  const box = project({ env: WITH_MODEL });
  const secret = "opal-heron-4417";
  box.write("decisions/001-a.md", decisionText(1, "Door codes", { body: `It is ${secret}.` }));
  box.run(["check-decision", "door"]);
  const vector = encoderIn(MODEL).embed(`Door codes.  It is ${secret}.`);
  const stored = Buffer.from(Uint8Array.from(vector, (value) => Math.round(value * 254)));
  const isKept = () => [...filesUnder(box.home).values()].some((bytes) => bytes.includes(stored));
  expect(isKept()).toBe(true);

  box.run(["purge", secret]);
  box.run(["check-decision", "door"]);

  expect(isKept()).toBe(false);
});
