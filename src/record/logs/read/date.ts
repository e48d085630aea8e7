import { readDate } from "../../decisions/dates.ts";
import { type AdrDocument, partsAbout } from "./document.ts";
import { contentOf, flatten } from "./outline.ts";
import { statusLines } from "./status.ts";

export const DATE_IN_TEXT =
  /(?<!\d)(?:\d{4}[-/.](?:\d\d?|[a-z]{3,9})[-/.]\d\d?|\d\d?[-/.](?:\d\d?|[a-z]{3,9})[-/.](?:\d{4}|\d\d)|\d\d?(?:st|nd|rd|th)? (?:of )?[a-z]{3,9}[.,]? \d{4}|[a-z]{3,9}\.? \d\d?(?:st|nd|rd|th)?,? \d{4})(?!\d)/i;

const MONTH_ONLY = /^(?:([a-z]{3,9})\W{1,3}(\d{4})|(\d{4})[-/](\d\d))$/i;

/** The date written in a file: in a field of its own, beside the status, or first in its changelog. */
export function writtenDateOf(document: AdrDocument): { date: string } | { problem: string } | undefined {
  const linesAbout = (topic: "date" | "otherDate" | "changelog") =>
    partsAbout(document, topic)
      .slice(0, 1)
      .flatMap((part) => flatten(contentOf(part)));
  const [stated] = linesAbout("date");
  // A month is nearer the truth than any date that the file's name or history could supply.
  const text = stated?.text.replace(MONTH_ONLY, "$2$3-$1$4-01");
  const reading = text ? readDate(DATE_IN_TEXT.exec(text)?.[0] ?? text) : undefined;
  if (reading && ("date" in reading || DATE_IN_TEXT.test(stated?.text ?? ""))) return reading;

  // The day on which a decision was replaced is not the day on which it was made.
  const beside = statusLines(document).map(({ text }) => text.split(/super[sc]ed|replac|deprecat|amend/i)[0] ?? "");
  const others = [...linesAbout("otherDate"), ...linesAbout("changelog")].map(({ text }) => text);
  const accepted = beside.filter((text) => /accept|approv/i.test(text));
  const found = [...accepted, ...beside, ...others].map((text) => DATE_IN_TEXT.exec(text)?.[0]).find(Boolean);
  return found ? readDate(found) : reading;
}
