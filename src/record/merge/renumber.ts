import { editFrontMatter, readFrontMatter } from "../../lib/front-matter.ts";
import { editKeepingStyle, normalized } from "../../lib/text-file.ts";
import { decisionNumberOf, labelOf, numberOfPath, padded } from "../decisions/decision.ts";
import { withoutNumbers } from "../decisions/indexing.ts";
import { editLines, highestNumber, parseQuestions, QUESTIONS_PATH, type Question } from "../decisions/questions.ts";
import type { Sides } from "./lines.ts";
import { type Reference, withReferences } from "./references.ts";

const FORMERLY = / \(formerly Q(\d+)\)/g;

export interface Renumbered {
  kind: Reference["kind"];
  from: number;
  to: number;
  /** The document that holds it now. */
  path: string;
}

/** A document that the other side changed; `undefined` where a side does not have it. */
export interface IncomingChange extends Sides<string | undefined> {
  path: string;
}

/**
 * Gives new numbers to the decisions and questions that the other side added under numbers of ours, and makes the
 * references that it wrote follow. Pass each change that comes back to `mergeDocument`. Fails with `unreadable` if a
 * document that needs a new number cannot be parsed.
 */
export function renumberIncoming(
  changes: IncomingChange[],
  ourDecisionPaths: string[],
): { changes: IncomingChange[]; renumbered: Renumbered[] } {
  const moves = decisionMoves(changes, ourDecisionPaths);
  const asked = changes.find(({ path }) => path === QUESTIONS_PATH);
  const questionMoves = asked ? questionMovesOf(asked) : [];
  const numbers = new Map([...moves.values(), ...questionMoves].map(({ kind, from, to }) => [kind + from, to]));
  if (numbers.size === 0) return { changes, renumbered: [] };

  const renumbered: Renumbered[] = [];
  const followed = changes.map((change): IncomingChange => {
    if (change.theirs === undefined) return change;
    let theirs = change.theirs;
    const earlier = new Set(normalized(change.base ?? "").split("\n"));
    const lines = normalized(theirs).split("\n");
    theirs = withReferences(theirs, ({ kind, number, line }) =>
      earlier.has(lines[line] ?? "") ? undefined : numbers.get(kind + number),
    );
    if (change === asked) {
      for (const { question, ...move } of questionMoves) {
        theirs = withQuestionNumber(theirs, question, move.to);
        renumbered.push({ ...move, path: QUESTIONS_PATH });
      }
    }
    const move = moves.get(change.path);
    if (!move) return { ...change, theirs };
    const { path, text } = withDecisionNumber(change.path, theirs, move.to);
    renumbered.push({ ...move, path });
    return { path, base: undefined, ours: undefined, theirs: text };
  });
  return { changes: followed, renumbered };
}

/** The decision under another number, in its file name and its title, with a note of what it was `formerly`. */
export function withDecisionNumber(path: string, original: string, to: number): { path: string; text: string } {
  const from = numberOfPath(path) ?? 0;
  const earlier = readFrontMatter(normalized(original)).fields.list("formerly");
  const formerly = earlier.length > 0 ? [...earlier, labelOf(from)] : labelOf(from);
  const title = new RegExp(`^(# +(?:d|decision|adr)?[- ]?)0*${from}(?= *[—–:.)-])`, "im");
  const retitled = editKeepingStyle(original, (text) => text.replace(title, (_, start) => start + padded(to)));
  return {
    path: path.replace(/(?<=\/[^/\d]*)\d+(?=[^/]*$)/, (digits) => String(to).padStart(Math.max(3, digits.length), "0")),
    text: editFrontMatter(retitled, { formerly }),
  };
}

/** The entry at the question's lines under another number. No line moves. */
export function withQuestionNumber(file: string, { id, lines: [start, end] }: Question, to: number): string {
  return editLines(file, (lines) => {
    lines[start] = lines[start]?.replace(/\[q\d+\]/i, `[Q${to}]`) ?? "";
    lines[end - 1] += ` (formerly ${id})`;
    return lines;
  });
}

/** The numbers that a question has had, its present one last. None if it has a timestamp instead. */
export function questionNumbersOf({ id, text }: Question): number[] {
  const earlier = Array.from(text.matchAll(FORMERLY), ([, digits]) => Number(digits));
  return id.startsWith("Q") ? [...earlier, Number(id.slice(1))] : [];
}

/** A question's text as it stays when it, or what it names, is renumbered. */
export function wordsOf({ text }: Pick<Question, "text">): string {
  return withoutNumbers(text.replace(FORMERLY, ""));
}

/** A line of the file of questions as it stays when its question is renumbered. Any other line comes back as it is. */
export function withoutOwnNumber(line: string): string {
  return line.replace(/\[q\d+\]/i, "[Q]").replace(FORMERLY, "");
}

type Move = Omit<Renumbered, "path">;

function decisionMoves(changes: IncomingChange[], ourPaths: string[]): Map<string, Move> {
  const numberOf = (path: string): number | [] => decisionNumberOf(path) || [];
  // A number that the other side already had is that same decision's, under a new file name.
  const known = new Set(changes.filter(({ base }) => base !== undefined).flatMap(({ path }) => numberOf(path)));
  const taken = new Set(ourPaths.flatMap(numberOf));
  let highest = [...taken, ...changes.flatMap(({ path }) => numberOf(path))].reduce((a, b) => Math.max(a, b), 0);
  const added = changes
    .filter(({ base, ours, theirs }) => base === undefined && theirs !== undefined && theirs !== ours)
    .flatMap(({ path }) => [numberOf(path)].flat().map((from) => ({ path, from })))
    .filter(({ from }) => taken.has(from) && !known.has(from))
    .sort((a, b) => a.from - b.from);
  return new Map(added.map(({ path, from }) => [path, { kind: "D", from, to: ++highest }]));
}

function questionMovesOf({ base = "", ours = "", theirs = "" }: IncomingChange): (Move & { question: Question })[] {
  const known = new Set(parseQuestions(base).map(({ id }) => id));
  const [standing, incoming] = [parseQuestions(ours), parseQuestions(theirs)];
  const taken = new Map(standing.map(({ id, text }) => [id, text]));
  const [parted, reached] = [highestNumber(base), highestNumber(ours)];
  const isTaken = ({ id, text }: Question): boolean => {
    if (taken.has(id)) return taken.get(id) !== text;
    // We gave it out after the sides parted, and have removed its question since.
    const number = Number(id.slice(1));
    return number > parted && number <= reached;
  };
  let highest = Math.max(reached, highestNumber(theirs));
  return incoming
    .filter((question) => question.id.startsWith("Q") && !known.has(question.id) && isTaken(question))
    .map((question) => ({ question, from: Number(question.id.slice(1)) }))
    .sort((a, b) => a.from - b.from)
    .map((move) => ({ ...move, kind: "Q", to: ++highest }));
}
