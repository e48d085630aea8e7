import type { Part } from "./outline.ts";
import { sentencesOf } from "./prose.ts";
import { bareStageIn, furthest, leadsToStatus, PARTLY, type StatedStatus, stageIn } from "./stages.ts";
import { NO_LETTER, pattern, verb, word } from "./vocabulary.ts";

const MOST_OPENING_PARTS = 25;
const ENDING = new RegExp(`${word("rejected", "retired")}|${verb("supersededBy")}`, "gi");
const THIS_RECORD = pattern`^(?:${NO_LETTER}|${word("note")}){0,30}${word("thisRecord")}`;
const TAKEN_BACK = /\b(?:decided to|we(?: have)?) (?:retract|withdraw|revert|revoke)\w* this (?:adr|rfc|decision)\b/i;
const NOTE_ALONE = pattern`^${NO_LETTER}*${word("note")}${NO_LETTER}*$`;

/** The stage that a banner or note announces outside the status field, such as "This decision is deprecated". */
export function announcedStage(body: Part[]): StatedStatus | undefined {
  const opening = body.slice(0, MOST_OPENING_PARTS);
  const upTo = (ends: (part: Part) => unknown) =>
    opening.slice(0, (opening.findIndex(ends) + 1 || opening.length + 1) - 1);
  const banners = upTo(({ kind, topic }) => topic && topic !== "other" && (kind === "heading" || topic === "decision"));
  const early = upTo(({ topic }) => topic && /^(?:decision|proposal|options|alternatives|rejected)$/.test(topic));
  // Further down, "this proposal" or "this decision" may be an option.
  const anywhere = body.filter(({ text }) => /\bthis (?:adr|rfc|kep|record) (?:is|was|has)\b/i.test(text));
  return furthest([
    ...banners
      .filter(({ kind, topic }) => kind !== "row" && kind !== "item" && !topic)
      .map(({ text }) => bareStageIn(sentencesOf(text)[0] ?? ""))
      .filter((stage) => stage !== "active"),
    ...[...early, ...anywhere].flatMap(({ text }) => sentencesBeforeAnother(text).map(endingIn)),
  ]);
}

/** Whether a heading is a notice, and so no title. */
export function isNotice(heading: string): boolean {
  const isBare = bareStageIn(heading) !== undefined && /^\P{L}*\p{L}+\P{L}*$/u.test(heading);
  return isBare || NOTE_ALONE.test(heading) || (THIS_RECORD.test(heading) && heading.search(ENDING) >= 0);
}

/** Once a paragraph has named another record, "this RFC" may mean that one. */
function sentencesBeforeAnother(text: string): string[] {
  const sentences = sentencesOf(text);
  return sentences.slice(
    0,
    sentences.findIndex((one) => /(?<!this )\b(?:adr|rfc|kep|proposal)\b/i.test(one)) + 1 || undefined,
  );
}

function endingIn(sentence: string): StatedStatus | undefined {
  if (TAKEN_BACK.test(sentence)) return "retired";
  if (
    !THIS_RECORD.test(sentence) ||
    PARTLY.test(
      sentence
        .split(/[,;]/)
        .slice(0, 2)
        .join()
        .replace(/\bonly (?:kept|for hist)|\bkept only|\bonly\W*$/i, ""),
    )
  )
    return undefined;
  const ending = [...sentence.slice(0, 300).matchAll(ENDING)].find(({ index }) =>
    leadsToStatus(sentence.slice(0, index)),
  );
  return ending && (stageIn(ending[0]) === "rejected" ? "rejected" : "retired");
}
