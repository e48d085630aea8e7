import { slugOf } from "../../../lib/markdown.ts";
import { plural } from "../../../lib/text.ts";
import { readDate } from "../../decisions/dates.ts";
import { applied } from "../../triggers/triggers.ts";
import { type LogFile, type Markup, markupOf, type Span } from "../log-files.ts";
import { bodyOf } from "./body.ts";
import { DATE_IN_TEXT, writtenDateOf } from "./date.ts";
import { type AdrDocument, readDocument } from "./document.ts";
import { entriesIn, offsetsOf } from "./entries.ts";
import { ledeOf } from "./lede.ts";
import { Listing } from "./listing.ts";
import { codeIn, dateInName, idOf, numberOf, titleOf } from "./naming.ts";
import { shorten } from "./prose.ts";
import { rejectedOf } from "./rejected.ts";
import { whyNotADecision, whyNotByName } from "./skipping.ts";
import type { StatedStatus } from "./stages.ts";
import { statusFields, statusOf } from "./status.ts";
import { statusSpanOf } from "./status-span.ts";
import { type Claim, claimsOf } from "./supersession.ts";

/** What one file says of its decision. */
export interface Adr {
  /** Names it within its log: its file's path and, in a file of many decisions, `#` and its id. */
  path: string;
  /** What its log calls it, as written: `0007`, `ADR-Billing-0012` or `2026-03-15-queue-jobs`. It may repeat. */
  id: string;
  number?: number;
  /** Its file, and its part of that file. */
  span: Span;
  /** The words of its status, without their label. They may be in a file beside its own. */
  statusSpan: Span | undefined;
  markup: Markup;
  /** The language of its labels, such as `en`. */
  language: string;
  title: string;
  /** A paragraph on what was decided, then the whole text. */
  rationale: string;
  date: string | undefined;
  status: StatedStatus;
  rejected: { name: string; reason: string }[];
  /** The paths that it says it governs. */
  files: string[];
  claims: Claim[];
  /** What could not be placed, for the person who imports. */
  notes: string[];
}

const LONGEST_TITLE = 300;
const DATE_AT_END = new RegExp(` (?:[-–—] |[([])${DATE_IN_TEXT.source}[)\\]]?$`, "i");

/** The decision in a file, or each of them if it holds many. */
export function readAdrs(file: LogFile, sidecar?: LogFile, listing = new Listing([])): Adr[] | { skipped: string } {
  const { path, text } = file;
  const byName = listing.isTranslation(path) ? "a translation" : whyNotByName(path);
  if (byName) return { skipped: byName };
  const document = readDocument(text, markupOf(path), sidecar?.text);
  const entries = readEntries(file, document);
  const repeated = entries.filter(({ number }) => listing.hasFileFor(number));
  if (repeated.length > 1 && repeated.length * 2 > entries.length) return { skipped: "an index" };
  if (entries.length > 0) return entries;
  const skipped = whyNotADecision(path, document, listing);
  if (skipped) return { skipped };

  const adr = adrOf(path, titleOf(path, document), document, text, wholeOf(file));
  const [field] = statusFields(document);
  const beside = field && sidecar && statusSpanOf(field, sidecar.text, wholeOf(sidecar));
  return [{ ...adr, number: numberOf(path, document), statusSpan: beside ?? adr.statusSpan }];
}

/** Reads text that is known to be one decision. */
export function readAdrNamed(path: string, title: string, text: string): Adr {
  return adrOf(path, title, readDocument(text), text, wholeOf({ path, text }));
}

/** Oldest first, where their numbers show that. */
function readEntries({ path: file, text }: LogFile, whole: AdrDocument): Adr[] {
  const entries = entriesIn(file, whole);
  if (entries.length === 0) return [];
  const offsets = offsetsOf(entries, text);
  const seen = new Map<string, number>();
  const adrs = entries.map(({ heading, start, end }, index): Adr => {
    const markdown = whole.lines.slice(start, end).join("\n");
    const document = readDocument(markdown.replace(/\n\n-{3,}\s*$/, "\n"));
    const title = titleOf("", document).replace(DATE_AT_END, "") || heading;
    const id = codeIn(heading)?.id ?? slugOf(title);
    const count = (seen.get(id) ?? 0) + 1;
    seen.set(id, count);
    const span = { file, start: offsets[index] ?? 0, end: offsets[index + 1] ?? text.length };
    const adr = adrOf(file, title, document, text, span);
    const dated = readDate(DATE_IN_TEXT.exec(heading)?.[0] ?? "");
    return {
      ...adr,
      path: `${file}#${slugOf(id)}${count > 1 ? `-${count}` : ""}`,
      id,
      number: numberOf("", document),
      date: adr.date ?? ("date" in dated ? dated.date : undefined),
    };
  });
  const rest = whole.lines.filter(
    (line, at) => /^[^#]*\p{L}/u.test(line) && !entries.some(({ start, end }) => at >= start && at < end),
  );
  if (rest.length > 0)
    adrs[0]?.notes.push(`Its file has ${plural(rest.length, "line")} outside any decision, which stay there.`);
  return adrs.sort((a, b) => (a.number ?? 0) - (b.number ?? 0));
}

function wholeOf({ path, text }: LogFile): Span {
  return { file: path, start: 0, end: text.length };
}

function adrOf(path: string, fullTitle: string, document: AdrDocument, text: string, span: Span): Adr {
  const title = shorten(fullTitle, LONGEST_TITLE);
  const claims = claimsOf(document);
  const stated = statusOf(path, document);
  // Its successor may be outside the log.
  const isReplaced = claims.some(
    ({ relation, isPartial, text, links }) =>
      relation === "supersededBy" &&
      !isPartial &&
      (/^.{0,40}\d/.test(text) || links.some((link) => text.indexOf(link.text) < 40)),
  );
  const { status, unread } =
    isReplaced && stated.status !== "rejected" ? { status: "retired" as const, unread: "" } : stated;
  const [field] = statusFields(document);
  const { rejected, undecided } = rejectedOf(document, title);
  const written = writtenDateOf(document);
  const dated = written && "date" in written ? written : readDate(dateInName(path) ?? "");
  const notes = [
    unread && `The status ${JSON.stringify(shorten(unread, 80))} is not one that is known, so it counts as proposed.`,
    written && "problem" in written && `Its date was not used: ${written.problem}`,
    undecided && "It does not say clearly which option was chosen, so none is listed as rejected.",
  ];
  return {
    path,
    id: idOf(path),
    span,
    statusSpan: field && statusSpanOf(field, text, span),
    markup: markupOf(path) ?? "markdown",
    language: document.language,
    title,
    rationale: [asPlainText(ledeOf(document) || title), bodyOf(document, 2)].join("\n\n"),
    date: "date" in dated ? dated.date : undefined,
    status,
    rejected: rejected.map(({ name, reason }) => ({ name, reason: asPlainText(reason) })),
    files: applied({}, { files_affected: document.files }).files_affected ?? [],
    claims,
    notes: notes.flatMap((note) => note || []),
  };
}

/** Text taken out of its markup must not start a heading, a code block or a comment where it is put. */
function asPlainText(text: string): string {
  return text.replace(/^[#`~<]/, "\\$&");
}
