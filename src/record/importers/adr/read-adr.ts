import { readDate } from "../../decisions/dates.ts";
import { bodyOf } from "./body.ts";
import { writtenDateOf } from "./date.ts";
import { type AdrDocument, readDocument } from "./document.ts";
import { ledeOf } from "./lede.ts";
import { dateInName, numberOf, titleOf } from "./naming.ts";
import { shorten } from "./prose.ts";
import { rejectedOf } from "./rejected.ts";
import { whyNotADecision } from "./skipping.ts";
import { type StatedStatus, statusOf } from "./status.ts";
import { type Claim, claimsOf } from "./supersession.ts";

/** What one file says of its decision. */
export interface Adr {
  /** Relative to the log's folder, with forward slashes. */
  path: string;
  number?: number;
  title: string;
  /** A paragraph on what was decided, then the whole text. */
  rationale: string;
  date: string | undefined;
  status: StatedStatus;
  rejected: { name: string; reason: string }[];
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
    ...adrOf(path, shorten(titleOf(path, document), LONGEST_TITLE), document),
    number: numberOf(path, document),
  };
}

/** Reads text that is known to be one decision, such as an entry of a longer file. */
export function readAdrNamed(path: string, title: string, text: string): Adr {
  return adrOf(path, title, readDocument(text));
}

function adrOf(path: string, title: string, document: AdrDocument): Adr {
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
    title,
    rationale: [asPlainText(ledeOf(document) || title), bodyOf(document, 2)].join("\n\n"),
    date: "date" in dated ? dated.date : undefined,
    status,
    rejected: rejected.map(({ name, reason }) => ({ name, reason: asPlainText(reason) })),
    claims: claimsOf(document),
    notes: notes.flatMap((note) => note || []),
  };
}

/** Text taken out of its markup must not start a heading, a code block or a comment where it is put. */
function asPlainText(text: string): string {
  return text.replace(/^[#`~<]/, "\\$&");
}
