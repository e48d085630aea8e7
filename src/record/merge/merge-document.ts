import { folderOf, SETTINGS_PATH } from "../../core/store/paths.ts";
import { hasCode } from "../../lib/errors.ts";
import { readFrontMatter } from "../../lib/front-matter.ts";
import { editKeepingStyle, normalized, parseJsonObject } from "../../lib/text-file.ts";
import { STACK_PATH } from "../context/overview.ts";
import { STATE_PATH } from "../context/state.ts";
import { isStateHistory } from "../context/state-history.ts";
import { DECISIONS_FOLDER } from "../decisions/decision.ts";
import { withoutNumbers } from "../decisions/indexing.ts";
import { parseDecision } from "../decisions/parse.ts";
import { QUESTIONS_PATH } from "../decisions/questions.ts";
import { withAgreedKeys } from "./front-matter-keys.ts";
import { agreed, asConflict, type MergedText, mapSides, mergeLines, type Sides } from "./lines.ts";
import { mergeQuestions } from "./merge-questions.ts";
import { mergeStateHistories, mergeStates } from "./merge-states.ts";

export interface Merged {
  /** `undefined` if the document is removed. */
  text: string | undefined;
  /** A person has to choose. The text holds both sides between markers, or is the one side that was not removed. */
  conflict: boolean;
}

/** Merges two versions of a document of the record; `undefined` is a document that is not there. No words are lost. */
export function mergeDocument(path: string, versions: Sides<string | undefined>): Merged {
  const { ours, theirs } = versions;
  const standing = agreed(versions);
  if (standing) return { text: standing.value, conflict: false };
  const plain = agreed(mapSides(versions, (text) => text && normalized(text)));
  if (plain) return { text: plain.value === (ours && normalized(ours)) ? ours : theirs, conflict: false };
  if (ours === undefined || theirs === undefined) return { text: ours ?? theirs, conflict: true };

  const sides = mapSides(versions, (text) => normalized(text ?? ""));
  const { text, conflict } = mergeText(path, sides);
  return { text: editKeepingStyle(ours, () => text), conflict };
}

function mergeText(path: string, sides: Sides): MergedText {
  try {
    if (path === QUESTIONS_PATH) return mergeQuestions(sides);
    if (path === STATE_PATH) return mergeStates(sides);
    if (isStateHistory(path)) return mergeStateHistories(sides);
    const byLines = mergeLines(sides, path === STACK_PATH);
    const merged = byLines.conflict ? mergeLines(withAgreedKeys(sides), path === STACK_PATH) : byLines;
    if (merged.conflict) return merged;
    if (folderOf(path) === DECISIONS_FOLDER && isJudgedAndRewritten(path, sides)) return asConflict(sides);
    // Lines that do not overlap can still add up to one key twice, or to a missing comma.
    if (path === SETTINGS_PATH) parseJsonObject(merged.text, path);
    else readFrontMatter(merged.text);
    return merged;
  } catch (error) {
    if (hasCode(error, "unreadable")) return asConflict(sides);
    throw error;
  }
}

/** Whoever superseded, retired or approved a decision did so without having seen the other side's words. */
function isJudgedAndRewritten(path: string, sides: Sides): boolean {
  const { base, ours, theirs } = mapSides(sides, (text) => {
    const { status, supersededBy, title, prose } = parseDecision(path, text);
    return { standing: `${status} ${supersededBy}`, words: withoutNumbers(`${title}\n${prose}`) };
  });
  const judges = (one: typeof base, other: typeof base): boolean =>
    one.standing !== base.standing && other.words !== base.words && other.words !== one.words;
  return judges(ours, theirs) || judges(theirs, ours);
}
