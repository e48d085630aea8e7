import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { parse } from "shell-quote";
import { expect, test } from "vitest";
import { referencePage } from "../scripts/reference.ts";
import { findOffered } from "../src/app/cli/offered.ts";
import { parseCommandLine } from "../src/app/cli/parse-command-line.ts";
import { parseInput } from "../src/core/tools/arguments.ts";
import { blocksIn, PAGES, ROOT, readPage } from "./support/manual.ts";

/** The arguments of each `precedent` command in a page's code blocks. */
function argumentsIn(page) {
  const lines = blocksIn(page).flatMap(({ text }) =>
    text.replace(/\\\n|'\[[^']*'/g, (part) => part.replace(/\\?\n/g, " ")).split("\n"),
  );
  return lines.flatMap((line) => {
    const command = /(?:^ *(?:\$ )?|\| |&& )precedent (.*)/.exec(line)?.[1];
    if (!command) return [];
    const words = parse(command.replace(/<[\w -]+>/g, "1"), () => "1").map((word) => word.pattern ?? word);
    const end = words.findIndex((word) => typeof word !== "string");
    return [words.slice(0, end < 0 ? undefined : end)];
  });
}

/** The anchors that GitHub gives a page's headings. */
const anchorsIn = (page) =>
  [...readPage(page).matchAll(/^#+ (.*)/gm)].map(([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, "")
      .replaceAll(" ", "-"),
  );

test.each(PAGES)("every command and link in %s is real", async (page) => {
  for (const args of argumentsIn(page).filter(([first]) => !/^(?:help|--)/.test(first))) {
    const offered = await findOffered(args);
    expect(offered, args.join(" ")).toBeDefined();
    const given = args.slice(offered.name.split(" ").length);
    // These would be read from standard input or a file, so there is only the command to check.
    if (given.some((arg) => arg === "-" || arg.startsWith("@") || arg === "--help")) continue;
    expect(
      () => parseInput(offered.usage.input, parseCommandLine(offered.usage, given).input),
      args.join(" "),
    ).not.toThrow();
  }
  const broken = [...readPage(page).matchAll(/\]\((?!https?:)([^)#]*)#?([^)]*)/g)].filter(([, file, anchor]) => {
    const target = file ? join(dirname(page), file) : page;
    return !existsSync(join(ROOT, target)) || (anchor && !anchorsIn(target).includes(anchor));
  });
  expect(broken.map(([link]) => link)).toEqual([]);
});

test("the README links every page", () => {
  expect(PAGES.filter((page) => page.startsWith("docs") && !readPage("README.md").includes(`(${page})`))).toEqual([]);
});

test("the reference is what `npm run reference` writes", async () => {
  expect(readPage("docs/reference.md")).toBe(await referencePage());
});
