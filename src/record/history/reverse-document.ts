import { hasCode } from "../../lib/errors.ts";
import { editFrontMatter, readFrontMatter } from "../../lib/front-matter.ts";
import { editKeepingStyle, normalized } from "../../lib/text-file.ts";
import { decisionNumberOf } from "../decisions/decision.ts";
import { parseDecision } from "../decisions/parse.ts";
import { dividerOf, editLines, NO_QUESTIONS, parseQuestions, QUESTIONS_PATH } from "../decisions/questions.ts";
import { faultOf } from "../merge/fault.ts";
import { withAgreedKeys } from "../merge/front-matter-keys.ts";
import { linesOf, mapSides, type Sides, textOf } from "../merge/lines.ts";
import { mergeDocument } from "../merge/merge-document.ts";
import { reverseLines } from "./reverse-lines.ts";

/** A document on either side of one change; `undefined` where it is not there. */
export interface Step {
  before: string | undefined;
  after: string | undefined;
}

/** Keys that every write sets. Where a later write has, they stay as it left them. */
const BOOKKEEPING = [
  "version",
  "revision",
  "revision_count",
  "digest",
  "updated",
  "updated_at",
  "author",
  "reviewed_by",
];

/** The document without that one change, and with all that came after it. Nothing if the two cannot be told apart. */
export function reverseDocument(
  path: string,
  { before, after }: Step,
  current: string | undefined,
): { text: string | undefined } | undefined {
  if (current === after || current === before) return { text: before };
  if (before === after) return { text: current };
  try {
    if (path === QUESTIONS_PATH && after !== undefined && current !== undefined)
      return reverseQuestions({ base: after, ours: current, theirs: before ?? NO_QUESTIONS });
    if (before === undefined || after === undefined || current === undefined) {
      const { text, conflict } = mergeDocument(path, { base: after, ours: current, theirs: before });
      return conflict ? undefined : { text };
    }
    const sides = mapSides({ base: after, ours: current, theirs: before }, normalized);
    if (endsWhatWasBuiltOn(path, sides)) return undefined;
    const { base, ours, theirs } = mapSides(withAgreedKeys(withLaterBookkeeping(sides)), linesOf);
    const lines = reverseLines(theirs, base, ours);
    const text = lines && editKeepingStyle(current, () => textOf(lines));
    return text === undefined || faultOf(path, text) ? undefined : { text };
  } catch (error) {
    if (hasCode(error, "unreadable")) return undefined;
    throw error;
  }
}

function reverseQuestions(sides: Sides): { text: string | undefined } | undefined {
  const { base, ours, theirs } = mapSides(sides, (file) => {
    const divider = dividerOf(linesOf(normalized(file)));
    return divider < 0 ? undefined : parseQuestions(file).filter(({ lines }) => lines[0] > divider);
  });
  // The first answer brought the Resolved heading, which later answers still need.
  const needsHeading = base && !theirs && ours?.some(({ id }) => !base.some((answered) => answered.id === id));
  const earlier = needsHeading ? editLines(sides.theirs, (lines) => [...lines, "", "## Resolved", ""]) : sides.theirs;
  const { text, conflict } = mergeDocument(QUESTIONS_PATH, { ...sides, theirs: earlier });
  return conflict ? undefined : { text };
}

/** Taking a decision out of force would take with it whatever was added to it since. */
function endsWhatWasBuiltOn(path: string, sides: Sides): boolean {
  if (decisionNumberOf(path) === undefined || faultOf(path, sides.theirs)) return false;
  const { base, ours, theirs } = mapSides(sides, (text) => parseDecision(path, text));
  return base.status === "active" && theirs.status !== "active" && ours.version > base.version;
}

function withLaterBookkeeping(sides: Sides): Sides {
  const fields = mapSides(sides, (text) => readFrontMatter(text).fields);
  const rewritten = BOOKKEEPING.filter((key) => fields.ours.text(key) !== fields.base.text(key));
  if (rewritten.length === 0) return sides;
  // A key that is on neither side of the change is left alone.
  const without = (text: string): string =>
    editFrontMatter(text, Object.fromEntries(rewritten.map((key) => [key, undefined])));
  return { ...sides, base: without(sides.base), theirs: without(sides.theirs) };
}
