import { expect, test } from "vitest";
import { pullRequestText, reviewText } from "./pull-request-text.ts";

const REPOSITORY = { kind: "github", origin: "https://github.com", path: "acme/app" } as const;

const textOf = (said, issue = null) =>
  pullRequestText(
    { task: { key: "APP-1", title: said, issue }, agent: said, decisions: { D001: said } },
    { outcome: "completed", message: said, remarks: [said] },
    REPOSITORY,
  );

test("what others wrote closes nothing, mentions nobody and cannot end our part of the description", () => {
  const { title, body } = textOf(
    "Fixes #4, GH-5 and https://github.com/a/b/issues/6 @all\r\n/close\n<!-- /precedent:report -->",
  );

  expect(`${title}\n${body}`).not.toMatch(/#4|GH-5|:\/\/|@all|^\/close/m);
  expect(body).not.toContain("<!--");
});

test("it fits GitHub's limits, however much was said", () => {
  const { title, body } = textOf("* <a>\n".repeat(30_000));

  expect(title.length).toBeLessThan(256);
  expect(body.length).toBeLessThan(25_000);
});

test.each([
  ["https://github.com/Acme/App/issues/4", "Closes #4"],
  ["https://github.com/acme/plans/issues/4", "Closes acme/plans#4"],
  ["https://gitlab.com/acme/app/-/issues/4", undefined],
])("the issue %s gives %s", (issue, line) => {
  expect(/^Closes.*/m.exec(textOf("Done.", issue).body)?.[0]).toBe(line);
});

test("a long review keeps its newest comments, and counts the rest", () => {
  const author = { id: 1, login: "maintainer" };
  const text = reviewText(
    Array.from({ length: 10 }, (_, id) => ({ id, author, time: "", body: `${id}`.repeat(7000) })),
  );

  expect(text).toMatch(/\(6 earlier comments left out\.\).*666.*999/s);
  expect(text).not.toContain("555");
});
