import { NO_LETTER, pattern, word } from "./vocabulary.ts";

/** In the order of a decision's life. A superseded decision counts as retired until its successor is found. */
export const STAGES = ["proposed", "active", "rejected", "retired"] as const;

export type StatedStatus = (typeof STAGES)[number];

const STAGE_WORDS = STAGES.map((stage) => new RegExp(word(stage), "i"));
const ANY_STAGE = word(...STAGES);
const THIS_RECORD = pattern`${word("thisRecord")}`;
const NOT = pattern`${word("not")}\W*(?:\S+ )?$`;
const TO_BE = pattern`${word("toBe")}`;
const NOT_BUILT = /^(?:implement|umgesetzt|done|complete|merged|実装|实施|实现)/i;
const LEAD_IN = pattern`^(?:${NO_LETTER}|${word("thisRecord", "filler", "note")})*`;
const GLUE = pattern`^(?:${NO_LETTER}+|(?:never|not) ${ANY_STAGE}|${word("thisRecord", ...STAGES)}|${word("filler", "note")})`;
const DATED = /^(?:(?:on|in|at|am|le|el|em|since|as of) )?(?:\S+ )?\d/i;
const EXPLAINED = pattern`^(?:by|with|in favou?r|see|as|because|due|durch|von|par|por|pel[oa])\b|^${word("filler")}`;

export const PARTLY = pattern`${word("partly")}|§`;

export interface StageWord {
  stage: StatedStatus;
  index: number;
  end: number;
}

/** The first word of a text that names a stage; of two that start together, the longer. */
export function firstStageWord(written: string): StageWord | undefined {
  // The "proposal" of "this proposal" is no stage.
  const text = written
    .replace(/[Ａ-ｚ]/g, (wide) => wide.normalize("NFKC"))
    .replace(THIS_RECORD, (words) => " ".repeat(words.length));
  return STAGES.flatMap((stage, at) => {
    const match = STAGE_WORDS[at]?.exec(text);
    return match ? [{ stage, index: match.index, end: match.index + match[0].length }] : [];
  }).sort((a, b) => a.index - b.index || b.end - a.end)[0];
}

/** What a clause says that is known to give the status, however it is worded. */
export function stageIn(clause: string): StatedStatus | undefined {
  const found = firstStageWord(clause);
  if (!found) return undefined;
  const { stage, index, end } = found;
  const before = clause.slice(0, index);
  if (stage === "active" && (TO_BE.test(before) || /^(?:予定|待ち)/.test(clause.slice(end)))) return "proposed";
  if (stage === "active" && NOT.test(before)) return NOT_BUILT.test(clause.slice(index)) ? undefined : "rejected";
  if (stage === "active" || stage === "proposed") return stage;
  if (NOT.test(before)) return undefined;
  return TO_BE.test(before) || PARTLY.test(clause) ? "active" : stage;
}

/** What a clause says if it is a status and no more: "later deprecated", but not "deprecated calls stay". */
export function bareStageIn(clause: string): StatedStatus | undefined {
  const found = firstStageWord(clause);
  if (!found || (LEAD_IN.exec(clause)?.[0].length ?? 0) < found.index) return undefined;
  // "Accepted and removed" is said of a decision to remove something.
  if (/^removed/i.test(clause.slice(found.index))) return undefined;
  const rest = clause.slice(found.end).trim();
  // "Approved by:" is a field, which a proposal has too.
  if (/^by ?:/i.test(rest)) return undefined;
  const isBare = !/^\p{L}/u.test(rest) || DATED.test(rest) || EXPLAINED.test(rest) || /^adr\W?\d/i.test(rest);
  return isBare ? stageIn(clause) : undefined;
}

/** Whether a status after these words is said of the whole decision, as after "This ADR was accepted, but later". */
export function leadsToStatus(before: string): boolean {
  let rest = before;
  // Word by word, since one pattern for the whole run could take exponential time to fail.
  for (let step = GLUE.exec(rest); step?.[0]; step = GLUE.exec(rest)) rest = rest.slice(step[0].length);
  return rest === "";
}

export function furthest(stages: (StatedStatus | undefined)[]): StatedStatus | undefined {
  return STAGES.findLast((stage) => stages.includes(stage));
}

export function hasEnded(stage: StatedStatus | undefined): boolean {
  return stage === "rejected" || stage === "retired";
}
