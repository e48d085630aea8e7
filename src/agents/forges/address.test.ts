import { expect, test } from "vitest";
import { issueAt, webAddressOf } from "./address.ts";
import { repositoryAt } from "./find-forge.ts";

const found = (remote, kind?) => Object.values(repositoryAt(webAddressOf(remote), kind)).join(" ");

test.each([
  ["git@github.com:acme/app.git", "github https://github.com acme/app"],
  ["github.com:acme/app", "github https://github.com acme/app"],
  ["http://www.gitlab.com/acme/app", "gitlab https://gitlab.com acme/app"],
  ["ssh://git@ssh.github.com:443/acme/.github", "github https://github.com acme/.github"],
  [
    "https://ci:hunter2@GitLab.acme.example:8443/shop/web/app.git/",
    "gitlab https://gitlab.acme.example:8443 shop/web/app",
  ],
])("the repository of %s", (remote, repository) => {
  expect(found(remote)).toBe(repository);
});

test("a forge is not guessed, and a path cannot hold a placeholder of its program", () => {
  expect(() => found("git@code.acme.example:acme/app")).toThrow("does not say");
  expect(found("git@code.acme.example:acme/app", "gitlab")).toBe("gitlab https://code.acme.example acme/app");
  expect(() => found("https://gitlab.com/acme/:branch")).toThrow("no repository's path");
});

test.each([
  ["https://github.com/acme/app/issues/12/?q=1#issuecomment-5", "acme/app 12"],
  ["https://gitlab.com/shop/issues/app/-/issues/12", "shop/issues/app 12"],
  ["https://gitlab.com/acme/app/-/work_items/12", "acme/app 12"],
  ["https://github.com/acme/app/pull/12", undefined],
])("the issue at %s", (url, expected) => {
  const issue = issueAt(url);
  expect(issue && `${issue.path} ${issue.number}`).toBe(expected);
});
