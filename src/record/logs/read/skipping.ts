import { posix } from "node:path";
import { type AdrDocument, partsAbout } from "./document.ts";
import { dateInName, hasPlaceholderTitle, numberInName, numberOf, wordsInName } from "./naming.ts";
import { statusLines, statusOf } from "./status.ts";

const INDEX_NAME = /^_?(?:readme|index|toc|summary|sidebar|contributing|changelog)$/i;
const GUIDE_NAME = /^(?:adr )?process$/i;
const TEMPLATE_NAME =
  /^(?:(?:adr|madr|rfc|decision|record|yyyy|mm|dd|x+|n+|bare|minimal|short|long|full) )*(?:template|skeleton)s?(?: (?:adr|bare|minimal|short|long|full))*$/;

/** Why a file in a log is not one of its decisions, if it is not. */
export function whyNotADecision(path: string, document: AdrDocument): string | undefined {
  if (document.lines.every((line) => line.trim() === "")) return "it is empty";
  if (TEMPLATE_NAME.test(wordsInName(path).toLowerCase()) || /(?:^|\/)_?templates?\//i.test(path)) return "a template";
  if (numberInName(path) !== undefined || dateInName(path) !== undefined) {
    return INDEX_NAME.test(wordsInName(path)) ? "an index" : undefined;
  }
  if (GUIDE_NAME.test(wordsInName(path))) return "a guide to the log";
  if (/template/i.test(path) && hasPlaceholderTitle(document)) return "a template";

  const hasDecision = partsAbout(document, "decision", "options").some(({ label }) => !/^decisions$/i.test(label));
  // In a subfolder, a README may be the decision that the folder is named for.
  if (INDEX_NAME.test(posix.parse(path).name)) return hasDecision && path.includes("/") ? undefined : "an index";
  const hasStatus = statusLines(document).length > 0 && !statusOf(path, document).unread;
  const isOneSentence = document.parts.some(({ text }) => /\bwe decided\b/i.test(text));
  if (hasDecision || hasStatus || isOneSentence || numberOf(path, document) !== undefined) return undefined;
  return "it has no number, status or decision";
}
