import { posix } from "node:path";
import { type LogFile, markupOf } from "../log-files.ts";
import { type AdrDocument, partsAbout, readDocument } from "./document.ts";
import type { Topic } from "./languages.ts";
import type { Listing } from "./listing.ts";
import { hasPlaceholderTitle, isSerial, numberInName, numberOf, titleOf, wordsInName } from "./naming.ts";
import { statusFields, statusLines, statusOf } from "./status.ts";
import { topicOf } from "./topics.ts";
import { pattern, word } from "./vocabulary.ts";

const INDEX_NAME = /^_?(?:readme|index|toc|summary|sidebar|contributing|changelog)(?:\.[a-z-]{2,7})?$/i;
const GUIDE_NAME =
  /^(?:adr )?process$|^(?:agents?|claude|gemini|copilot instructions|skill|faq|license|code of conduct)$/i;
const OF_A_TEMPLATE = "(?:adr|madr|rfc|kep|decision|record|yyyy|mm|dd|x+|n+|bare|minimal|short|long|full|[a-z]{2})";
const TEMPLATE_NAME = pattern`^(?:${OF_A_TEMPLATE} ){0,6}${word("template")}(?: ${OF_A_TEMPLATE}){0,3}$`;
const NAMES_A_TEMPLATE = pattern`${word("template")}`;
const LABEL = /^(?:[#=]{1,4} *|[-*:| ]*)([^\n:：|*]{2,50})(?:[:：|*]|$)/gm;

/** Why a file is none of a log's decisions, where its name shows that. */
export function whyNotByName(path: string): string | undefined {
  const words = wordsInName(path).toLowerCase();
  // "0007-ui-templates" is a decision, and "0000-template-de" is not.
  const isTemplate =
    TEMPLATE_NAME.test(words) && !(numberInName(path) && /^[a-z]{2} |modelo|modèle|modele/.test(words));
  if (
    isTemplate ||
    (numberInName(path) === 0 && NAMES_A_TEMPLATE.test(words.split(" ").at(-1) ?? "") && !words.startsWith("use ")) ||
    /(?:^|\/)_?templates?\//i.test(path)
  )
    return "a template";
  if (isSerial(path)) return INDEX_NAME.test(words) ? "an index" : undefined;
  return GUIDE_NAME.test(words) ? "a guide to the log" : undefined;
}

/** Why a file in a log is not one of its decisions, if it is not. */
export function whyNotADecision(path: string, document: AdrDocument, listing: Listing): string | undefined {
  if (document.lines.every((line) => line.trim() === "")) return "it is empty";
  const isUnfilled = statusFields(document).some(({ unfilled }) => unfilled);
  const looksUnfilled = isUnfilled || (!isSerial(path) && hasPlaceholderTitle(document));
  if (looksUnfilled && !numberInName(path) && NAMES_A_TEMPLATE.test(`${path} ${titleOf(path, document)}`))
    return "a template";

  const hasDecision = partsAbout(document, "decision", "options").some(({ label }) => !/^decisions$/i.test(label));
  const hasStatus = statesStatus(path, document);
  if (listing.isIndex(path) && !hasStatus && !hasDecision) return "an index";
  if (listing.isAnnex(path) && !hasStatus) return "an annex to a decision";
  if (isSerial(path)) return undefined;
  // In a subfolder, a README may be the decision that the folder is named for.
  if (INDEX_NAME.test(posix.parse(path).name)) return hasDecision && path.includes("/") ? undefined : "an index";
  const isOneSentence = document.parts.some(({ text }) => /\bwe decided\b/i.test(text));
  if (hasDecision || hasStatus || isOneSentence || numberOf(path, document) !== undefined) return undefined;
  return "it has no number, status or decision";
}

/** Whether a file would be taken for a decision wherever it stood: by an ADR's sections, or by an RFC's. */
export function looksLikeDecision({ path, text }: LogFile, sidecar?: string): boolean {
  // Most files are ruled out by their labels alone, without being parsed.
  const topics = new Set([...`${sidecar ?? ""}\n${text}`.matchAll(LABEL)].map(([, label = ""]) => topicOf(label)));
  const has = (...some: Topic[]) => some.some((topic) => topics.has(topic));
  const weighs = has("options", "alternatives", "rejected");
  if (!has("context", "decision", "proposal") || !(has("status", "decision") || weighs)) return false;

  const document = readDocument(text, markupOf(path), sidecar);
  const count = (...some: Topic[]) =>
    some.filter((topic) => partsAbout(document, topic).some(({ kind, isBold }) => kind === "heading" || isBold)).length;
  const isDecided = count("decision") > 0;
  if (statesStatus(path, document))
    return isDecided || (count("context", "summary") > 0 && (weighs || (isSerial(path) && count("proposal") > 0)));
  if (isDecided)
    return (
      count("context", "options", "alternatives", "rejected") >= (isSerial(path) ? 1 : 2) ||
      (isSerial(path) && count("other") > 0)
    );
  return isSerial(path) && weighs && count("summary", "context") === 2;
}

function statesStatus(path: string, document: AdrDocument): boolean {
  return statusLines(document).length > 0 && !statusOf(path, document).unread;
}
