import { expect, test } from "vitest";
import { rank } from "./ranking.ts";

function candidate(fact, subject, more = {}) {
  const event = { commit: subject, date: "2025-03-01", subject, body: "", size: 1, samples: [{ state: "reverted" }] };
  return { fact, event: { ...event, facts: [fact], ...more } };
}
const revert = (change, file, more?) =>
  candidate({ kind: "reverted", change, files: [file] }, `Revert "${change}"`, more);
const removal = (name, subject, replaced_by?) =>
  candidate({ kind: "removed", ecosystem: "npm", name, replaced_by }, subject);
const listed = (candidates, inUse = []) =>
  rank(candidates, inUse).flatMap(({ fact, isMinor }) => (isMinor ? [] : (fact.name ?? fact.change)));
const WHY = { body: "It broke the seat map for everyone who was signed in." };

test.each([
  [true, revert("Cache the seat counts", "db.js")],
  [true, revert("Fix the cache", "cache.yml", WHY)],
  [false, revert("SHOP-1 - Fix the cache", "db.js")],
  [false, revert("Cache the build", ".github/ci.yml")],
  [false, revert("Undo edits on close", "form.js", { subject: "Revert edits on close" })],
  [true, removal("got", "Drop got")],
  [false, removal("got", "Add the basket")],
  [false, removal("got", "Tune the got calls")],
  [false, candidate({ kind: "removed", name: "got" }, "Tidy up", { body: "* Remove got * Fix a crash" })],
  [false, candidate({ kind: "rolled_back", name: "got", from: "2", to: "1" }, "Add the basket")],
])("listed unasked is %s for %j", (expected, one) => {
  expect(listed([one]).length > 0).toBe(expected);
});

test("reverts with one reason are listed once, and an old one needs a reason", () => {
  const old = { date: "2019-01-01" };
  const reverts = [
    revert("Cache the seats", "db.js", WHY),
    revert("Cache the rows", "db.js", WHY),
    revert("Sort the seats", "db.js", old),
    revert("Sort the rows", "db.js", { ...old, ...WHY }),
  ];
  expect(listed(reverts)).toEqual(["Cache the seats", "Sort the rows"]);
});

test("a part of what is still in use, and a swap whose successor left too, come after a plain removal", () => {
  const removals = [
    removal("org.acme:queue-all", "Drop queue-all"),
    removal("request", "Replace request with got", "got"),
    removal("moment", "Drop moment"),
  ];
  expect(listed(removals, ["org.acme:queue-http"])[0]).toBe("moment");
  expect(listed(removals, ["got"])).toEqual(["request", "org.acme:queue-all", "moment"]);
});
