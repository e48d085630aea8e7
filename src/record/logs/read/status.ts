import { posix } from "node:path";
import { type AdrDocument, partsAbout } from "./document.ts";
import { statusTagOf } from "./naming.ts";
import { contentOf, flatten, type Part } from "./outline.ts";

/** In the order of a decision's life: where a file lists several, as a history does, the furthest holds. */
const STAGES = [
  [
    "proposed",
    "propos(?:ed|al)|drafts?|pending|(?:in |under )?(?:review|discussion|consideration)|open|rfc|wip|tbd|(?:work )?in progress|deferred|postponed|on hold|undecided|submitted|not yet (?:accepted|approved|decided)",
  ],
  [
    "active",
    "accepted|approved|adopted|implemented|decided|agreed|active|final|done|completed?|current|ratified|amended|merged|committed|published",
  ],
  ["rejected", "rejected|declined|withdrawn|abandoned|cancell?ed|not (?:accepted|approved|adopted)"],
  [
    "retired",
    "deprecated|obsoleted?|retired|reverted|revoked|reversed|archived?|outdated|super[sc]eded|replaced|overridden|no longer",
  ],
] as const;

/** A superseded decision counts as retired until its successor is found. */
export type StatedStatus = (typeof STAGES)[number][0];

const ANY_STAGE = new RegExp(`\\b(?:${STAGES.map(([, words]) => `(${words})`).join("|")})\\b`, "i");
const LEAD_IN =
  /^\P{L}*(?:(?:this (?:adr|decision|record|rfc|document) (?:is|was|has been)|but|and|now|later|then)\P{L}+)*/iu;
export const PARTLY = /\b(?:partial|partially|partly|in part|parts? of|portions? of|sections? of|some of)\b/i;

/** The status that a file states, or what it says instead when that names none. A file that is silent is in force. */
export function statusOf(path: string, document: AdrDocument): { status: StatedStatus; unread?: string } {
  const lines = statusLines(document);
  const ticked = lines.filter(({ text }) => /^\[x\]/i.test(text));
  const texts = (ticked.length > 0 ? ticked : lines).map(({ text, links }) =>
    // A badge says it in a picture.
    text ? text.replace(/^\[x\]/i, "") : links.map((link) => `${link.text} ${link.url.replace(/\W+/g, " ")}`).join(" "),
  );
  const [first = ""] = texts;
  // A template's list of choices, left as it was, states nothing.
  const choices = first.split(/[|/]/).filter((choice) => stageAtStart(choice) >= 0);
  const stated = choices.length > 2 ? [] : texts.flatMap((text) => text.split(/[,;.→]|->/));
  const opening = stated.length === 0 || PARTLY.test(first) ? -1 : stageOf(ANY_STAGE.exec(stated[0] ?? ""));
  const stage = Math.max(opening, ...[...stated, ...noticesOf(document)].map(stageAtStart), stageOfFolder(path));
  const status = STAGES[stage]?.[0];
  return status ? { status } : { status: "active", ...(first && !/super[sc]ede/i.test(first) && { unread: first }) };
}

/** The lines of the status field. The status of an option, or of a step in a subsection, is not the decision's. */
export function statusLines(document: AdrDocument): Part[] {
  const sections = document.parts.filter((part) => part.kind === "heading" && part !== document.heading?.part);
  const subsections = sections.flatMap(({ parts }) => parts.filter(({ kind, topic }) => kind === "heading" && !topic));
  const aboutOptions = partsAbout(document, "options", "alternatives", "rejected", "comparison");
  const others = new Set(flatten([...subsections, ...aboutOptions.filter(({ kind }) => kind === "heading")]));
  const fields = partsAbout(document, "status").filter((part) => part.kind === "heading" || !others.has(part));
  const own = fields.find(({ label }) => /status/i.test(label)) ?? fields[0];
  if (!own) return [];
  const content = flatten(contentOf(own));
  // The section may be a list or table of fields, of which the status is one.
  const inner = content.find(({ label, value }) => value && /^\W*status\W*$/i.test(label));
  const isRemark = ({ kind, label, topic }: Part) => (!label && kind !== "row") || topic?.startsWith("supersede");
  if (inner) return [...contentOf({ ...inner, parts: [] }), ...content.filter(isRemark)];
  return content.length > 0 ? content : own.parts.slice(0, 1);
}

/** Warnings outside the status field: a tag in the title, or a banner such as "This decision is deprecated". */
function noticesOf(document: AdrDocument): string[] {
  const firstSection = document.parts.findIndex(({ topic }) => topic === "context" || topic === "decision");
  const banners = document.parts
    .slice(0, Math.max(firstSection, 0))
    .filter(
      (part) =>
        part !== document.heading?.part && !["row", "item"].includes(part.kind) && part.topic !== "supersededBy",
    )
    .map(({ text }) => text)
    .filter((text) => /^\P{L}*(?:this \w+ (?:is|was|has been) )?(?:super[sc]eded|deprecated|obsolete)\b/iu.test(text));
  return [statusTagOf(document) ?? "", ...banners];
}

/** Some logs end a decision by moving its file to a folder such as `superseded/`. */
function stageOfFolder(path: string): number {
  const folder = posix.basename(posix.dirname(path)).replace(/^\P{L}+/u, "");
  const match = ANY_STAGE.exec(folder);
  return match?.[0] === folder && !/^(?:rfc|review|open)$/i.test(folder) ? stageOf(match) : -1;
}

function stageAtStart(clause: string): number {
  const match = ANY_STAGE.exec(clause.replace(LEAD_IN, ""));
  return match?.index === 0 && !PARTLY.test(clause) ? stageOf(match) : -1;
}

function stageOf(match: RegExpExecArray | null): number {
  return match ? match.slice(1).findIndex(Boolean) : -1;
}
