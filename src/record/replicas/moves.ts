import { folderOf } from "../../core/store/paths.ts";
import type { HistoryEntry, Store } from "../../core/store/store.ts";
import { decisionNumberOf, labelOf } from "../decisions/decision.ts";
import { parseQuestions, QUESTIONS_PATH } from "../decisions/questions.ts";
import { unsureMentions, withReferences } from "../merge/references.ts";
import { type IncomingChange, renumberIncoming, withDecisionNumber, withQuestionNumber } from "../merge/renumber.ts";
import type { Additions, Move, PushedChange } from "./protocol.ts";

/** `renumberIncoming`, with what it did as moves. The changes come back in their order. */
export function renumber(incoming: IncomingChange[], taken: string[]): { changes: IncomingChange[]; moves: Move[] } {
  const { changes, renumbered } = renumberIncoming(incoming, taken);
  const earlierPaths = new Map(changes.map(({ path }, index) => [path, incoming[index]?.path ?? path]));
  const moves = renumbered.map(({ path: to, ...number }) => ({
    number,
    path: number.kind === "D" ? { from: earlierPaths.get(to) ?? to, to } : undefined,
  }));
  return { changes, moves };
}

/** Gives documents the names, numbers and references that they have after these moves. */
export class Mover {
  readonly #paths: Map<string, Move>;
  readonly #numbers: Map<string, number>;

  constructor(moves: Move[]) {
    this.#paths = new Map(moves.flatMap((move) => (move.path ? [[move.path.from, move]] : [])));
    this.#numbers = new Map(moves.flatMap(({ number }) => (number ? [[number.kind + number.from, number.to]] : [])));
  }

  path(path: string): string {
    return this.#paths.get(path)?.path?.to ?? path;
  }

  text(path: string, original: string | undefined): string | undefined {
    if (original === undefined || this.#numbers.size === 0) return original;
    let text = withReferences(original, ({ kind, number }) => this.#numbers.get(kind + number));
    for (const question of path === QUESTIONS_PATH ? parseQuestions(original) : []) {
      const to = this.#numbers.get(question.id);
      if (to !== undefined) text = withQuestionNumber(text, question, to);
    }
    const to = this.#paths.get(path)?.number?.to;
    return to === undefined ? text : withDecisionNumber(path, text, to).text;
  }
}

export async function additionsOf(store: Store, { version, changes }: HistoryEntry): Promise<Additions> {
  const paths = changes.filter(({ kind }) => kind === "added").map(({ path }) => path);
  if (!changes.some(({ path }) => path === QUESTIONS_PATH)) return { paths, questions: [] };
  const idsAt = async (at: number): Promise<string[]> =>
    parseQuestions((await store.readAt(QUESTIONS_PATH, at)) ?? "").map(({ id }) => id);
  const earlier = new Set(await idsAt(version - 1));
  const added = (await idsAt(version)).filter((id) => id.startsWith("Q") && !earlier.has(id));
  return { paths, questions: added.map((id) => Number(id.slice(1))) };
}

/** Pairs what one write added here with what the same write added on the hub. */
export function movesBetween(here: Additions, there: Additions): Move[] {
  const unpaired = there.paths.filter((path) => !here.paths.includes(path));
  const documents = here.paths.flatMap((from): Move | [] => {
    const at = there.paths.includes(from) ? -1 : unpaired.findIndex((path) => folderOf(path) === folderOf(from));
    const [to] = at < 0 ? [] : unpaired.splice(at, 1);
    if (to === undefined) return [];
    const [old, now] = [decisionNumberOf(from), decisionNumberOf(to)];
    const number = old && now && old !== now ? { kind: "D" as const, from: old, to: now } : undefined;
    return { path: { from, to }, number };
  });
  const questions = here.questions.map((from, index) => ({
    kind: "Q" as const,
    from,
    to: there.questions[index] ?? from,
  }));
  return [...documents, ...questions.filter(({ from, to }) => from !== to).map((number) => ({ number }))];
}

export function moveText({ number, path }: Move): string {
  if (!number) return `${path?.from} is now ${path?.to}.`;
  const [from, to] = [number.from, number.to].map((one) => (number.kind === "D" ? labelOf(one) : `Q${one}`));
  return `${from} from this machine is now ${to}, since the hub had given its number to another. References follow.`;
}

/** Names the prose in this machine's changes that may mean something renumbered, and was not rewritten on a guess. */
export function unsureNotices(changes: Pick<PushedChange, "path" | "base" | "text">[], moves: Move[]): string[] {
  const numbers = new Map(moves.flatMap(({ number }) => (number ? [[number.kind + number.from, number.to]] : [])));
  if (numbers.size === 0) return [];
  const [mover, ids] = [new Mover(moves), new Set(numbers.keys())];
  return changes.flatMap(({ path, base, text = "" }) =>
    unsureMentions(text, base, ids).map(
      (id) =>
        `Check ${id} in ${mover.path(path)}: it is unchanged, and may mean what is now ${id[0]}${numbers.get(id)}.`,
    ),
  );
}

export async function entryWithReceipt(store: Store, receiptId: string): Promise<HistoryEntry | undefined> {
  for await (const entry of store.history({ receiptId })) return entry;
  return undefined;
}
