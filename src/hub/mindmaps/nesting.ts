import { Refusal } from "../../lib/errors.ts";
import { type Branch, cleanText, MAX_DEPTH, MAX_NODES, MAX_TEXT_LENGTH, tooDeep, tooMany } from "./branch.ts";

const TAB_WIDTH = 4;

/** Builds trees from lines, each of which goes below the nearest earlier one of a lower rank. */
export class Nesting {
  readonly tops: Branch[] = [];
  readonly #open: { rank: number; branch: Branch }[] = [];
  #count = 0;

  add(rank: number, written: string, line: number, links: string[] = []): Branch {
    const branch: Branch = { text: cleanText(written), note: "", links, children: [] };
    if (branch.text.length > MAX_TEXT_LENGTH) {
      throw new Refusal("too_large", `The node on line ${line} has more than ${MAX_TEXT_LENGTH} characters.`, {
        guidance: "Move some of it to a line of its own below, where it becomes the node's note.",
      });
    }
    while ((this.#open.at(-1)?.rank ?? Number.NEGATIVE_INFINITY) >= rank) this.#open.pop();
    if (this.#open.length > MAX_DEPTH) throw tooDeep(`Line ${line}`);
    if (++this.#count > MAX_NODES) throw tooMany();
    (this.#open.at(-1)?.branch.children ?? this.tops).push(branch);
    this.#open.push({ rank, branch });
    return branch;
  }
}

/** In columns. */
export function indentOf(line: string): number {
  let width = 0;
  for (const space of line.slice(0, line.length - line.trimStart().length))
    width += space === "\t" ? TAB_WIDTH - (width % TAB_WIDTH) : 1;
  return width;
}
