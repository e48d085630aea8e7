import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished } from "vitest";
import { type } from "./shell.ts";

export const ROOT = join(import.meta.dirname, "../..");
const pagesIn = (folder, options) =>
  readdirSync(join(ROOT, folder), options)
    .filter((name) => name.endsWith(".md"))
    .map((name) => join(folder, name));
export const PAGES = [...pagesIn("."), ...pagesIn("docs", { recursive: true })];

export const readPage = (page) => readFileSync(join(ROOT, page), "utf8");

export const blocksIn = (page) =>
  [...readPage(page).matchAll(/^ *```(\w*)\n(.*?)^ *```/gms)].map(([, language, text]) => ({ language, text }));

/** A line, with the lines that a backslash or an open quote carries it onto. */
const COMMAND = /^(?![#\n])(?:\\\n|"[^"]*"|'[^']*'| #.*|.)+/gm;

/** What a page tells its reader to type. `shown` is the output, where the page gives it. */
export const commandsIn = (page) =>
  blocksIn(page).flatMap(({ language, text }) => {
    if (language === "sh") return [...text.matchAll(COMMAND)].map(([typed]) => ({ typed }));
    return [...text.matchAll(/^\$ (.*)\n((?:(?!\$ ).*\n)*)/gm)].map(([, typed, shown]) => ({ typed, shown }));
  });

/**
 * Types a page's commands into a shell, in order. `names` holds what the page's examples stand for, such as the hub's
 * address. The test fails if a command is left over.
 */
export function follow(page, box, names = {}) {
  const left = commandsIn(page);
  onTestFinished(({ task }) => void (task.result?.state === "fail" || expect(left).toEqual([])));
  const take = (start = "") => {
    expect(left[0]?.typed.slice(0, start.length)).toBe(start);
    return left.shift();
  };
  const launch = (typed, on) =>
    type(
      Object.entries(names).reduce((text, [name, real]) => text.replaceAll(name, real), typed),
      on,
    );
  return {
    names,
    /** Runs the commands before the one that starts with `until`, or all that are left, and gives what they print. */
    async run({ until, on = box } = {}) {
      let printed = "";
      while (until ? !left[0].typed.startsWith(until) : left.length > 0) {
        const { typed, shown } = take();
        const output = await launch(shown ? `${typed} --format text` : typed, on).ended();
        for (const part of shown?.split(/[…\n]/) ?? []) expect(output).toContain(part);
        printed += output;
      }
      return printed;
    },
    /** Starts the next command, which waits for something or runs until it is stopped. */
    start: (start, on = box) => launch(take(start).typed, on),
    /** Passes over the next commands. The caller says why. */
    pass: (...starts) => void starts.map((start) => take(start)),
  };
}
