import { expect, test } from "vitest";
import { namedIn } from "./matching.ts";

const FINDINGS = [
  { id: "spring", kind: "removed", ecosystem: "gem", name: "spring" },
  { id: "derby", kind: "removed", ecosystem: "maven", name: "org.apache.derby:derby" },
  { id: "grep", kind: "removed", ecosystem: "npm", name: "cypress-grep" },
  { id: "node", kind: "rolled_back", ecosystem: "runtime", name: "node", from: "22.1.0", to: "20.11.0" },
  { id: "cache", kind: "reverted", change: "feat(seats): cache the seat counts (#12)" },
];

test.each([
  ["Use spring to speed up the console", "spring"],
  ["Put the spring gem in the Gemfile", "spring"],
  ["Run the tests on Derby", "derby"],
  ["Filter the specs with cypress-grep.", "grep"],
  ["Add cypress grep to filter the specs", "grep"],
  ["In cypress grep the logs for errors", undefined],
  ["Move CI to Node 22", "node"],
  ["Upgrade node", "node"],
  ["Could we cache the seat counts?", "cache"],
  ["Add spring animations to the menu", undefined],
  ["Spring sale banner", undefined],
  ["Edit config/spring.rb and cypress-grep-extra", undefined],
  ["Fix the tree node on Node 20", undefined],
  ["Cache the prices of each seat", undefined],
])("%j names %s", (text, id) => {
  expect(namedIn(FINDINGS, text).map((finding) => finding.id)).toEqual(id ? [id] : []);
});
