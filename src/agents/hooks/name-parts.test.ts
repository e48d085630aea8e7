import { expect, test } from "vitest";
import { withoutNameParts } from "./name-parts.ts";

const rest = (request, title, name) => withoutNameParts(request, { title, rejected: [{ name, reason: "" }] });

test.each([
  ["Add a styled component", "Use Tailwind, not styled-components", "styled-components"],
  ["Write it in Node", "Use Go, not Node.js", "Node.js"],
  ["Bring back starboard", "Do not use starboard-operator", "starboard-operator"],
  ["Cache it in Redis", "Use Redis, not redis-namespace", "redis-namespace"],
  ["Upgrade Redis", "Keep one database", "redis-namespace"],
])("%j is left whole for %j", (request, title, name) => {
  expect(rest(request, title, name)).toBe(request);
});

test("a part of the name is blanked in any spelling, and the other words stay", () => {
  expect(rest("Upgrade OpenSearch now", "Do not use opensearch-backup", "opensearch-backup")).toMatch(
    /^Upgrade (?!Open)\w+ now$/,
  );
});
