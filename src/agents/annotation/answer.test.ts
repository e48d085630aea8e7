import { expect, test } from "vitest";
import { readAnswer } from "./answer.ts";
import { batchesOf } from "./prompt.ts";

const subject = (id, more = {}) => ({ id, title: id, path: id, triggers: {}, isWaiting: false, ...more });
const GOOD = { decision: 4, rule: 'Say "no" to {braces}.', applies_when: ["a"], files_affected: ["src/*.{ts,tsx}"] };

test.each([
  ["a bare line", JSON.stringify(GOOD)],
  ["prose and a fence", `Here is "my {answer:\r\n\`\`\`json\r\n${JSON.stringify(GOOD)}\r\n\`\`\`\r\nDone.`],
  ["an indented array in an object", JSON.stringify({ triggers: [{ ...GOOD, decision: "D4" }] }, null, 2)],
  ["a line after one that breaks off", `{"decision": 5, "rule": "Cut\n${JSON.stringify(GOOD)}`],
])("an answer is found in %s", (_, message) => {
  expect(readAnswer(message, [subject("D004")]).usable).toMatchObject([{ ...GOOD, decision: "D004" }]);
});

test.each([
  [{ rule: " " }, "no rule"],
  [{ applies_when: [] }, "no request"],
  [{ rule: "x".repeat(401) }, "rule"],
  [{ files_affected: ["./**/*"] }, "matches every file"],
  [{ status: "superseded" }, '"status" is not one of'],
  [{ decision: 5 }, "no valid JSON object"],
])("an answer with %j is not used, and the fault is named", (change, fault) => {
  const { usable, faults } = readAnswer(JSON.stringify({ ...GOOD, ...change }), [subject("D004")]);
  expect(usable).toEqual([]);
  expect(faults.get("D004")).toContain(fault);
});

test("what a person wrote is only added to, unless the text has changed since", () => {
  const triggers = { rule: "Mine.", files_affected: ["jobs"] };
  const drafted = (more) => readAnswer(JSON.stringify(GOOD), [subject("D004", { triggers, ...more })]).usable[0];
  expect(drafted({})).toMatchObject({ rule: "Mine.", files_affected: ["jobs", "src/*.{ts,tsx}"] });
  expect(drafted({ triggers_outdated: true })).toMatchObject({ rule: GOOD.rule, files_affected: GOOD.files_affected });
});

test("long decisions make smaller batches", () => {
  const sizes = (length) =>
    batchesOf(Array(12).fill(subject("D001", { text: "x".repeat(length) }))).map((batch) => batch.length);
  expect(sizes(100)).toEqual([10, 2]);
  expect(sizes(1_000_000)).toEqual([3, 3, 3, 3]);
});
