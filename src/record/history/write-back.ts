import type { Draft } from "../../core/store/store.ts";
import { QUESTIONS_PATH, withNumbersKept } from "../decisions/questions.ts";
import { faultOf } from "../merge/fault.ts";
import type { Step } from "./reverse-document.ts";

/** Drafts a document's way back to an earlier text, unless that would change nothing. */
export function writeBack(draft: Draft, path: string, { before, after }: Step): void {
  const holdsNumbers = path === QUESTIONS_PATH && !faultOf(path, before) && !faultOf(path, after);
  const text = holdsNumbers ? withNumbersKept(after, before ?? "") : after;
  if (text !== before) draft.writes.set(path, text);
}
