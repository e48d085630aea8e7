import { posix } from "node:path";
import { type AdrDocument, partsAbout } from "./document.ts";
import { STATUS_IN_OTHER_LANGUAGES } from "./languages.ts";
import { statusTagOf } from "./naming.ts";
import { announcedStage } from "./notices.ts";
import { contentOf, flatten, type Part } from "./outline.ts";
import { sentencesOf } from "./prose.ts";
import { bareStageIn, firstStageWord, furthest, hasEnded, type StatedStatus, stageIn } from "./stages.ts";
import { topicOf } from "./topics.ts";
import { NO_LETTER, pattern, verb } from "./vocabulary.ts";

export interface StatusField {
  label: string;
  /** What it says, without what is left of a template. */
  lines: Part[];
  /** A template's choices, where nobody chose. */
  unfilled: Part | undefined;
}

const CLAUSE_END = /[,;&，、；(（]| [-–—]+ | (?:and|but) /;
const ARROW = /→|->|⇒|=>/;
const REPLACES = pattern`^\W*${verb("supersedes")}`;
const TICKED = /^(?:\[[xX✓]\]|[☑☒])/;
const UNTICKED = /^(?:\[ ?\]|☐)/;
const FOREIGN_LABEL = pattern`^${NO_LETTER}*?(?:${STATUS_IN_OTHER_LANGUAGES})[\s:：]*$`;

const known = new WeakMap<AdrDocument, StatusField[]>();

/** A file that is silent is in force. One whose status is not understood is not, and `unread` has its words. */
export function statusOf(path: string, document: AdrDocument): { status: StatedStatus; unread?: string } {
  const fields = statusFields(document);
  const stages = fields.map(({ lines }) => stageOfLines(lines));
  const body = document.parts.slice(document.fields.length).filter((part) => part !== document.heading?.part);
  const notices = [stageIn(statusTagOf(document) ?? ""), announcedStage(body), stageOfFolder(path)];
  const status = furthest([...stages, ...notices].filter(hasEnded)) ?? stages.find(Boolean);
  if (status) return { status };
  const [unread] = fields.flatMap(({ lines, unfilled }) => lines[0] ?? unfilled ?? []);
  const noticed = notices.find(Boolean);
  return noticed || !unread ? { status: noticed ?? "active" } : { status: "proposed", unread: wordsOf(unread) };
}

export function statusLines(document: AdrDocument): Part[] {
  return statusFields(document).flatMap(({ lines }) => lines);
}

/** The decision's own status: in its front matter, in its text, or both. That of an option or a step is not. */
export function statusFields(document: AdrDocument): StatusField[] {
  const fields = known.get(document) ?? findFields(document);
  known.set(document, fields);
  return fields;
}

function findFields(document: AdrDocument): StatusField[] {
  const { parts, heading, fields } = document;
  const sections = parts.filter((part) => part.kind === "heading" && part !== heading?.part);
  const subsections = sections.flatMap(({ parts }) => parts.filter(({ kind, topic }) => kind === "heading" && !topic));
  const aboutOptions = partsAbout(document, "options", "alternatives", "rejected", "comparison");
  const others = new Set(flatten([...subsections, ...aboutOptions.filter(({ kind }) => kind === "heading")]));
  const nested = new Set(sections.flatMap(({ parts }) => flatten(parts)));
  const opening = new Set(
    parts.slice(0, parts.findIndex(({ topic }) => topic === "context" || topic === "decision") + 1),
  );

  const candidates = statusParts(document).flatMap((part) => {
    const field = fieldOf(part);
    const isNamedSo = !/^\W*(?:state|current|zustand|état|estado actual)\b/i.test(part.label);
    // Elsewhere, "Status" or "State" is as likely to be about the software, unless what follows is a decision's status.
    const isInPlace = isNamedSo && (!nested.has(part) || (opening.has(part) && !others.has(part)));
    const isStatus = () => field.lines.slice(0, 1).some(({ text }) => bareStageIn(text.split(CLAUSE_END)[0] ?? ""));
    const isOwn = isInPlace || ((!others.has(part) || (part.kind === "heading" && isNamedSo)) && isStatus());
    return isOwn && (field.lines.length > 0 || field.unfilled)
      ? [{ field, isInPlace, isAbove: fields.includes(part) }]
      : [];
  });
  const above = candidates.find(({ isAbove }) => isAbove);
  const inText = candidates.filter(({ isAbove }) => !isAbove);
  const below = inText.find(({ isInPlace }) => isInPlace) ?? (above ? undefined : inText[0]);
  return [above, below].flatMap((one) => one?.field ?? []);
}

function statusParts(document: AdrDocument): Part[] {
  const parts = partsAbout(document, "status");
  // In a language that we know, "Stan:" is someone's name.
  if (parts.length > 0 || partsAbout(document, "decision").length > 0) return parts;
  return document.parts.filter(({ label }) => FOREIGN_LABEL.test(label));
}

function fieldOf(part: Part): StatusField {
  const content = flatten(contentOf(part));
  // The section may be a list or table of fields, of which the status is one.
  const inner = content.find(({ label, value }) => value && topicOf(label) === "status");
  const isRemark = ({ kind, label, topic }: Part) => (!label && kind !== "row") || topic?.startsWith("supersede");
  const all = inner
    ? [...contentOf({ ...inner, parts: [] }), ...content.filter(isRemark)]
    : content.length > 0
      ? content
      : part.parts.slice(0, 1);

  // A legend explains each status on a line of its own.
  const explained = all.filter(({ label, value }) => bareStageIn(label) && /^\D{12}/.test(value));
  const lines = all.flatMap((line): Part[] => {
    if (UNTICKED.test(line.text) || (explained.length > 2 && explained.includes(line))) return [];
    if (TICKED.test(line.text)) return [{ ...line, text: line.text.replace(TICKED, "").trim() }];
    if (!offersChoices(line.text)) return wordsOf(line) ? [line] : [];
    const [stressed, another] = line.strong.filter(bareStageIn);
    return stressed && !another ? [{ ...line, text: stressed }] : [];
  });
  return { label: (inner ?? part).label, lines, unfilled: lines.length === 0 ? all.findLast(wordsOf) : undefined };
}

/** "{Proposed|Accepted}", or an instruction that quotes the statuses to choose from. */
function offersChoices(text: string): boolean {
  const count = (pieces: string[]) => new Set(pieces.flatMap((piece) => bareStageIn(piece) ?? [])).size;
  const isBracketed = /^[[{<]/.test(text);
  const choices = text.split(isBracketed ? /[|/,｜]| or / : /[|/｜]/);
  const quoted = text.match(/["“„«「][^"“”«»「」]{2,20}["”“»」]/g) ?? [];
  return count(choices) > (isBracketed || !/\d|\//.test(text) ? 1 : 2) || count(quoted) > 1;
}

/** The first words give the status. Later ones move it on only where they are a status themselves, as in a history. */
function stageOfLines(lines: Part[]): StatedStatus | undefined {
  const stages = lines.flatMap((line, row) => {
    // A linked title may hold any words.
    const text = line.links.reduce(
      (all, link) => (link.text && !all.startsWith(link.text) ? all.replace(link.text, "0") : all),
      wordsOf(line),
    );
    const steps = text.split(ARROW);
    const latest = steps.findLast((step, index) => index > 0 && bareStageIn(step)) ?? text;
    return sentencesOf(latest).flatMap((sentence, index) => stagesInSentence(sentence, row + index === 0));
  });
  return furthest(stages);
}

function stagesInSentence(sentence: string, opens: boolean): StatedStatus[] {
  const clauses = sentence.split(CLAUSE_END).filter((clause) => /\p{L}/u.test(clause));
  const [first = "", ...rest] = clauses;
  const lead = REPLACES.test(first) ? (opens ? "active" : undefined) : opens ? stageIn(first) : bareStageIn(first);
  if (!lead && !opens) return [];
  // What limits a supersession may stand in a clause of its own: "Superseded by ADR-9 (in part)".
  const isLimited = (clause = "") => stageIn(`deprecated ${clause}`) === "active" && clause.split(" ").length < 6;
  return [lead, ...rest.map(bareStageIn)].flatMap((stage, index) =>
    stage === "retired" && isLimited(clauses[index + 1]) && !firstStageWord(clauses[index + 1] ?? "")
      ? "active"
      : (stage ?? []),
  );
}

/** A badge says it in a picture. */
function wordsOf({ text, links }: Part): string {
  return text || links.map((link) => `${link.text} ${link.url.replace(/[\W_]+/g, " ")}`).join(" ");
}

/** Some logs end a decision by moving its file to a folder such as `superseded/`. */
function stageOfFolder(path: string): StatedStatus | undefined {
  const folder = posix.basename(posix.dirname(path.replace(/\/(?:readme|index)\.\w+$/i, ""))).replace(/^\P{L}+/u, "");
  const found = firstStageWord(folder);
  const isStage = found?.index === 0 && found.end === folder.length && !/^(?:rfc|review|open)$/i.test(folder);
  return isStage ? found.stage : undefined;
}
