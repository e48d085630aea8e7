import type { ToolContext } from "../../core/tools/context.ts";
import { decisionNumberOf, labelOf } from "../../record/decisions/decision.ts";
import { type Decisions, LABELS, nextNumber } from "../../record/decisions/decisions.ts";
import { DECISIONS } from "../../record/decisions/kind.ts";
import { parseDecision } from "../../record/decisions/parse.ts";
import { editLines, parseQuestions, QUESTIONS_PATH, type Question } from "../../record/decisions/questions.ts";
import type { Move, PushedChange } from "../../record/replicas/protocol.ts";

const FORMERLY = /(?: \(formerly Q\d+\)){1,20}$/;

/**
 * Finds what a replica takes for new and the hub already has under another number, as when a replica came back from a
 * backup, or two of them hand a restored hub the same decision.
 */
export async function findDuplicates(
  context: ToolContext,
  changes: PushedChange[],
  traced: Move[] = [],
): Promise<Move[]> {
  const moves = [...traced];
  const isTraced = new Set(traced.map(({ path }) => path?.from));
  let decisions: Decisions | undefined;
  for (const { path, base, text } of changes) {
    if (text === undefined || isTraced.has(path)) continue;
    if (path === QUESTIONS_PATH)
      moves.push(...duplicateQuestions(base ?? "", (await context.store.read(path)) ?? "", text));
    const number = base === undefined ? decisionNumberOf(path) : undefined;
    if (number === undefined) continue;
    decisions ??= await context.collection(DECISIONS);
    // Renumbering only ever raises a number.
    if (number < nextNumber(decisions)) moves.push(...(await duplicateDecision(context, decisions, path, text)));
  }
  return moves;
}

/** A question that one side has renumbered is told by its words, whatever number it had in the text that both come from. */
export async function withoutMovedQuestions(context: ToolContext, changes: PushedChange[]): Promise<PushedChange[]> {
  const asked = changes.find(({ path }) => path === QUESTIONS_PATH);
  if (!asked?.base) return changes;
  const sides = [asked.text, await context.store.read(QUESTIONS_PATH)].map(
    (text = "") => new Map(parseQuestions(text).map((question) => [wordsOf(question), question.id])),
  );
  const moved = parseQuestions(asked.base).filter((one) =>
    sides.some((ids) => (ids.get(wordsOf(one)) ?? one.id) !== one.id),
  );
  const base = editLines(asked.base, (lines) =>
    lines.filter((_, at) => !moved.some(({ lines: [start, end] }) => at >= start && at < end)),
  );
  return changes.map((change) => (change === asked ? { ...change, base } : change));
}

/** The text with the hub's own wording of each question that differs only in the numbers that it formerly had. */
export function withHubQuestions(theirs: string, ours: string): string {
  const standing = new Map(parseQuestions(ours).map((question) => [question.id, question]));
  return editLines(theirs, (lines) => {
    for (const question of parseQuestions(theirs)) {
      const [same, last] = [standing.get(question.id), question.lines[1] - 1];
      if (same && wordsOf(same) === wordsOf(question))
        lines[last] = (lines[last] ?? "").replace(FORMERLY, "") + same.text.slice(wordsOf(same).length);
    }
    return lines;
  });
}

function wordsOf({ text }: Question): string {
  return text.replace(FORMERLY, "");
}

async function duplicateDecision(
  context: ToolContext,
  decisions: Decisions,
  path: string,
  text: string,
): Promise<Move[]> {
  const { number: from, title, author, date, rationale } = parseDecision(path, text);
  for (const other of decisions.find(LABELS.title(title))) {
    if (other.number === from || other.author !== author || other.date !== date) continue;
    const duplicate = parseDecision(other.path, (await context.store.read(other.path)) ?? "");
    const isSame = duplicate.rationale.startsWith(rationale) || rationale.startsWith(duplicate.rationale);
    if (isSame && duplicate.fields.list("formerly").includes(labelOf(from)))
      return [{ number: { kind: "D", from, to: other.number }, path: { from: path, to: other.path } }];
  }
  return [];
}

function duplicateQuestions(base: string, ours: string, theirs: string): Move[] {
  const known = new Set(parseQuestions(base).map(({ id }) => id));
  const byWords = new Map(parseQuestions(ours).map((question) => [wordsOf(question), question]));
  const idsOf = ({ id, text }: Question): string[] => [id, ...(FORMERLY.exec(text)?.[0].match(/Q\d+/g) ?? [])];
  return parseQuestions(theirs).flatMap((question): Move | [] => {
    const { id } = question;
    const other = known.has(id) ? undefined : byWords.get(wordsOf(question));
    const duplicate = other && other.id !== id && idsOf(other).some((one) => idsOf(question).includes(one)) && other.id;
    return duplicate ? { number: { kind: "Q", from: Number(id.slice(1)), to: Number(duplicate.slice(1)) } } : [];
  });
}
