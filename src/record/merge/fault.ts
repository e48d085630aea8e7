import { folderOf, SETTINGS_PATH } from "../../core/store/paths.ts";
import { hasCode, messageOf } from "../../lib/errors.ts";
import { checkMerged } from "../../lib/markdown.ts";
import { normalized, parseJsonObject } from "../../lib/text-file.ts";
import { decisionNumberOf } from "../decisions/decision.ts";
import { parseDecision } from "../decisions/parse.ts";
import { parseQuestions, QUESTIONS_PATH } from "../decisions/questions.ts";
import { parseConvention, parseMemory } from "../memories/format.ts";
import { CONVENTIONS, MEMORIES } from "../memories/kinds.ts";

/** Why the record's readers could not use this text, if they could not. */
export function faultOf(path: string, text: string | undefined): string | undefined {
  if (text === undefined) return undefined;
  try {
    if (decisionNumberOf(path) !== undefined) parseDecision(path, text);
    else if (folderOf(path) === MEMORIES.folder) parseMemory(path, text);
    else if (folderOf(path) === CONVENTIONS.folder) parseConvention(path, text);
    else if (path === QUESTIONS_PATH) parseQuestions(text);
    else if (path === SETTINGS_PATH) parseJsonObject(text, path);
    else checkMerged(normalized(text));
    return undefined;
  } catch (error) {
    if (hasCode(error, "unreadable")) return messageOf(error);
    throw error;
  }
}
