import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { expect, test } from "vitest";
import { writeFile } from "../../../test/support/sandbox.ts";
import { scratchFolder } from "../../../test/support/scratch.ts";
import { findLogs } from "./find-logs.ts";

const ADR = "# Jobs\n\n## Status\n\nAccepted\n\n## Context\n\nMail is slow.\n\n## Decision\n\nQueue them.\n";
const GUIDE = "# Install\n\n## Background\n\nIt needs Node.\n\n## Status\n\nStable\n\n## Options\n\n- `--quiet`\n";

function logsAmong(files) {
  const repo = scratchFolder();
  execFileSync("git", ["init", "--quiet", repo]);
  for (const [path, text] of Object.entries(files)) writeFile(join(repo, path), text);
  return findLogs(repo);
}

test("a log is known by its files, whatever its folder is called", () => {
  expect(
    logsAmong({
      "handbook/why/0001-jobs.md": ADR,
      "wiki/choix/file.md": "# File\n\n## Contexte\n\nLent.\n\n## Options envisagées\n\n- A\n\n## Décision\n\nA.",
      "wiki/choix/cache.md": ADR,
      "mail/history/0001-jobs.rst": "Jobs\n====\n\nStatus\n------\n\nAccepted\n\nDecision\n--------\n\nQueue them.\n",
      "plans/mail/12-jobs/README.md": "# Jobs\n\n## Summary\n\nQueue.\n\n## Proposal\n\nA table.",
      "plans/mail/12-jobs/kep.yaml": "status: provisional\n",
      "plans/web/13-cache/README.md": ADR,
      "DECISIONS.md": "## ADR-1: Cron\n\nStatus: Accepted\n\n## ADR-2: Queue\n\nStatus: Accepted\n",
    }),
  ).toEqual(["DECISIONS.md", "handbook/why", "mail/history", "plans", "wiki/choix"]);
});

test("adr-tools and Log4brains name theirs, but none outside the repository", () => {
  expect(
    logsAmong({
      "api/.adr-dir": "notes\r\n",
      "api/notes/a.md": "# A",
      "web/.adr-dir": "../..",
      ".log4brains.yml":
        "project:\n  adrFolder: ./why\n  packages:\n    - name: app\n      adrFolder: './app/why' # ours\n",
      "why/a.md": "# A",
      "app/why/a.md": "# A",
    }),
  ).toEqual(["api/notes", "app/why", "why"]);
});

test("a log that is sorted into subfolders is one log, and a package's is its own", () => {
  const paths = ["docs/adr/api/0001-a.md", "docs/adr/web/0001-a.md", "apps/a/adr/0001-a.md", "apps/b/adr/0001-a.md"];
  expect(logsAmong(Object.fromEntries(paths.map((path) => [path, ADR])))).toEqual([
    "apps/a/adr",
    "apps/b/adr",
    "docs/adr",
  ]);
});

test("manuals, ignored files, fixtures and other people's logs are not the team's decisions", () => {
  expect(
    logsAmong({
      ".gitignore": "build\n",
      "build/adr/0001-a.md": ADR,
      "docs/01-install.md": GUIDE,
      "docs/02-usage.md": GUIDE,
      "docs/decisions.md": "# How we decide\n\n## When\n\nEarly.\n\n## Who\n\nEveryone.",
      "src/decisions/README.md": "# The rules engine",
      "test/fixtures/adr/0001-a.md": ADR,
      "vendor/queue/adr/0001-a.md": ADR,
    }),
  ).toEqual([]);
});
