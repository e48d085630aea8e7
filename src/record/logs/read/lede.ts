import { type AdrDocument, partsAbout } from "./document.ts";
import { contentOf, flatten, type Part } from "./outline.ts";
import { isProse, runTogether, shorten } from "./prose.ts";

const LONGEST_LEDE = 500;
const SHORTEST_LEDE = 80;

/** The passage in which a file says what was decided. */
export function outcomeOf(document: AdrDocument): Part[] {
  // Options often end in a line such as "Decision: rejected", so a section outranks a label.
  const stated = partsAbout(document, "decision").filter(
    ({ value, isHeader }) => !isHeader && !/^(?:rejected|deferred)/i.test(value),
  );
  const sections = [
    ...stated.filter(({ kind }) => kind === "heading"),
    ...stated.filter(({ kind }) => kind !== "heading"),
  ];
  const others = partsAbout(document, "proposal", "summary").filter(
    ({ kind, isBold }) => kind === "heading" || (isBold && kind === "paragraph"),
  );
  const inOneSentence = document.parts.filter(({ text }) => /\bwe (?:have )?(?:decided|chose)\b/i.test(text));
  const passages = [...sections, ...others].map((part) =>
    flatten([...contentOf(part), ...subsectionsOf(part)].filter(isNotAboutOptions)),
  );
  return [...passages, inOneSentence].find((passage) => passage.some(isProse)) ?? [];
}

/** A paragraph that says what was decided, for lists and hits. */
export function ledeOf(document: AdrDocument): string {
  const context = partsAbout(document, "context").flatMap((part) => flatten(contentOf(part)));
  const unlabelled = document.parts.filter(({ label, text }) => !label && text.length > 30);
  const passage =
    [outcomeOf(document), context, unlabelled]
      .map((parts) => parts.filter(isProse))
      .find((parts) => parts.length > 0) ?? [];

  const texts: string[] = [];
  for (const { text, kind } of passage) {
    const soFar = runTogether(texts);
    const isComplete = soFar.length >= SHORTEST_LEDE && /[.。]$/.test(soFar) && kind !== "item";
    if (isComplete || soFar.length >= LONGEST_LEDE) break;
    texts.push(text);
  }
  return shorten(runTogether(texts), LONGEST_LEDE);
}

function isNotAboutOptions({ topic }: Part): boolean {
  return topic !== "options" && topic !== "alternatives" && topic !== "rejected";
}

function subsectionsOf({ parts }: Part): Part[] {
  return parts.filter(({ kind, topic }) => kind === "heading" && (topic === undefined || topic === "decision"));
}
