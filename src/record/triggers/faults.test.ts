import { expect, test } from "vitest";
import { indexDecision } from "../decisions/indexing.ts";
import { indexConvention } from "../memories/indexing.ts";

const faultsOf = (yaml) =>
  [indexDecision, indexConvention].map((index) => index("001-queue.md", `---\n${yaml}\n---\n# Queue\n`).fault);

test.each([
  ["rules: Queue.", "Write rule."],
  ["aviod: Kafka", "Write avoid."],
  ["applies_wen: retry", "Write applies_when."],
  ["appliesWhen: retry", "Write applies_when."],
  ["file_affected: jobs/**", "Write files_affected."],
  ["files_addet: jobs/**", "Write files_added."],
  ["applies_when:\n- fix: retry the webhooks", "quotation marks"],
])("the front matter %j is named as a fault", (yaml, fault) => {
  expect(faultsOf(yaml)).toEqual([expect.stringContaining(fault), expect.stringContaining(fault)]);
});

test("other keys, other spellings and empty triggers are no fault", () => {
  const yaml = "role: backend\nfiles: [a]\nrun: b\nFiles-Added: [c]\navoid:\nrule: null";

  expect(faultsOf(yaml)).toEqual([undefined, undefined]);
});

test("another tool's key in camel case is not taken for ours", () => {
  const { item, fault } = indexDecision("001-queue.md", "---\nstatus: active\nsupersededBy: 7\n---\n# Queue\n");

  expect([item.status, item.supersededBy, fault]).toEqual(["active", undefined, undefined]);
});
