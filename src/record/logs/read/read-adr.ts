import { readDate } from "../../decisions/dates.ts";
import { applied } from "../../triggers/triggers.ts";
import { type Markup, markupOf, type Span } from "../log-files.ts";
import { bodyOf } from "./body.ts";
import { writtenDateOf } from "./date.ts";
import { type AdrDocument, readDocument } from "./document.ts";
import { ledeOf } from "./lede.ts";
import { dateInName, idOf, numberOf, titleOf } from "./naming.ts";
import { shorten } from "./prose.ts";
import { rejectedOf } from "./rejected.ts";
import { whyNotADecision } from "./skipping.ts";
import { type StatedStatus, statusOf } from "./status.ts";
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

export function readAdr(path: string, text: string): Adr | { skipped: string } {
  const document = readDocument(text);
  const skipped = whyNotADecision(path, document);
  if (skipped) return { skipped };

  return {
    ...adrOf(path, shorten(titleOf(path, document), LONGEST_TITLE), text, document),
    number: numberOf(path, document),
  };
}

/** Reads text that is known to be one decision, such as an entry of a longer file. */
export function readAdrNamed(path: string, title: string, text: string): Adr {
  return adrOf(path, title, text, readDocument(text));
}

function adrOf(path: string, title: string, text: string, document: AdrDocument): Adr {
  const { status, unread } = statusOf(path, document);
  const { rejected, undecided } = rejectedOf(document, title);
  const written = writtenDateOf(document);
  const dated = written && "date" in written ? written : readDate(dateInName(path) ?? "");
  const notes = [
    unread && `The status ${JSON.stringify(shorten(unread, 80))} is not one that is known, so it counts as accepted.`,
    written && "problem" in written && `Its date was not used: ${written.problem}`,
    undecided && "It does not say clearly which option was chosen, so none is listed as rejected.",
  ];
  return {
    path,
    id: idOf(path),
    span: { file: path, start: 0, end: text.length },
    statusSpan: statusSpanOf(path, text, document),
    markup: markupOf(path) ?? "markdown",
    language: "en",
    title,
    rationale: [asPlainText(ledeOf(document) || title), bodyOf(document, 2)].join("\n\n"),
    date: "date" in dated ? dated.date : undefined,
    status,
    rejected: rejected.map(({ name, reason }) => ({ name, reason: asPlainText(reason) })),
    files: applied({}, { files_affected: document.files }).files_affected ?? [],
    claims: claimsOf(document),
    notes: notes.flatMap((note) => note || []),
  };
}

/** Text taken out of its markup must not start a heading, a code block or a comment where it is put. */
function asPlainText(text: string): string {
  return text.replace(/^[#`~<]/, "\\$&");
}
