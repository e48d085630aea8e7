import { Refusal } from "../../lib/errors.ts";

export const ROOT = 1;
export const MAX_NODES = 50_000;
/** Levels below the root. */
export const MAX_DEPTH = 100;
export const MAX_TEXT_LENGTH = 1000;
export const MAX_NOTE_LENGTH = 20_000;
export const MAX_LINKS = 20;

/** A node and those below it, as an outline has them. */
export interface Branch {
  text: string;
  note: string;
  /** Such as `D042`, `APP-12` or `file:plans/q3.md`. */
  links: string[];
  children: Branch[];
}

export function tooDeep(where = "The map"): Refusal {
  return new Refusal("too_deep", `${where} would be more than ${MAX_DEPTH} levels deep.`);
}

export function tooMany(): Refusal {
  return new Refusal("too_large", `A map may have at most ${MAX_NODES} nodes.`, { guidance: "Split it into several." });
}

/** A node's text is one line. */
export function cleanText(text: string): string {
  return text.toWellFormed().replace(/\s+/g, " ").trim();
}

export function cleanNote(note: string): string {
  const lines = note
    .toWellFormed()
    .split(/\r\n?|\n/)
    .map((line) => line.trimEnd());
  return lines.join("\n").trimEnd().replace(/^\n+/, "");
}

/** Each node before its children, with its depth. */
export function* walk<Node extends { children: Node[] }>(top: Node): Generator<[Node, number]> {
  const waiting: [Node, number][] = [[top, 0]];
  for (let next = waiting.pop(); next; next = waiting.pop()) {
    yield next;
    for (const child of next[0].children.toReversed()) waiting.push([child, next[1] + 1]);
  }
}
