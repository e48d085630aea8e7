import { posix } from "node:path";
import { type AdrDocument, partsAbout } from "./document.ts";
import { contentOf } from "./outline.ts";

const DATED_NAME = /^(?:adr[-_ ]?)?((?:19|20)\d\d)[-_.]?(\d\d)[-_.]?(\d\d)(?!\d)/i;
// A number leads the name, or follows a short code such as "adr", "RFC" or "ADR-Billing".
const NUMBERED_NAME =
  /^(?:(?:[a-z]+[-_ ])?(?:adr|rfc|decision)[-_ ]?(?:[a-z]+[-_ ](?=\d{3}))?|[a-z]{1,5}[-_]?(?=\d{3}))?(\d{1,6})(?![\da-z])/i;
const NUMBER_PREFIX =
  /^(?:\[?(?:[A-Z]+-)?(?:ADR|RFC|adr|Decision(?: Record)?|Architecture Decision Record)[ #-]{0,2}(?:[A-Za-z]+-)?\d+\]?[.:]?|\d+[.:)]|\d+ [-–—]|0\d+|\[ADR\]:?|ADR?:|ADR [-–—]|Decision:|Title:) (?:[-–—:|] )?/;
const DATE_PREFIX = /^\[?\d{4}-\d\d-\d\d\]?(?::| [-–—])? /;
const PLACEHOLDER_TITLE = /^(?:\[[^\]]*\]|\{.*\}|<.*>|title|(?:adr|rfc)?\P{L}*)$|\b(?:adr|record) template$/iu;
const STATUS_TAG =
  /[[(](?:super[sc]eded|replaced|deprecated|obsolete|rejected|withdrawn|draft|proposed|accepted)\b[^[\]()]*[\])]/i;

/** What a file is called, without its extension. `0007-queues/README.md` goes by its folder. */
export function nameOf(path: string): string {
  const { dir, name } = posix.parse(path);
  return /^(?:readme|index)$/i.test(name) && dir ? posix.basename(dir) : name;
}

export function dateInName(path: string): string | undefined {
  return DATED_NAME.exec(nameOf(path))?.slice(1).join("-");
}

export function numberInName(path: string): number | undefined {
  const digits = dateInName(path) ? undefined : NUMBERED_NAME.exec(nameOf(path))?.[1];
  return digits === undefined ? undefined : Number(digits);
}

export function idOf(path: string): string {
  return (dateInName(path) ? undefined : NUMBERED_NAME.exec(nameOf(path))?.[0]) ?? nameOf(path);
}

/** The file name's number, since a heading is often copied from another file; failing that, the heading's. */
export function numberOf(path: string, document: AdrDocument): number | undefined {
  const digits = NUMBER_PREFIX.exec(writtenTitle(document))?.[0].match(/\d+/)?.[0];
  return numberInName(path) ?? (digits && digits.length <= 6 ? Number(digits) : undefined);
}

export function titleOf(path: string, document: AdrDocument): string {
  const written = writtenTitle(document).replace(STATUS_TAG, "").trim().replace(DATE_PREFIX, "");
  const title = written
    .replace(NUMBER_PREFIX, "")
    .replace(new RegExp(`^${numberInName(path)} (?=\\p{Lu})`, "u"), "")
    .trim();
  const isPlaceholder = PLACEHOLDER_TITLE.test(title);
  const words = isPlaceholder ? wordsInName(path) || nameOf(path) : title;
  const spaced = words.includes(" ") || words.split("-").length < 3 ? words : words.replaceAll("-", " ");
  return spaced === title ? title : spaced.charAt(0).toUpperCase() + spaced.slice(1);
}

/** A mark such as "[Superseded by ADR-12]" in the title. */
export function statusTagOf(document: AdrDocument): string | undefined {
  return STATUS_TAG.exec(writtenTitle(document))?.[0].slice(1, -1);
}

export function hasPlaceholderTitle(document: AdrDocument): boolean {
  return PLACEHOLDER_TITLE.test(writtenTitle(document));
}

function writtenTitle(document: AdrDocument): string {
  const [labelled] = partsAbout(document, "title");
  const stated = labelled && contentOf(labelled)[0]?.text;
  const heading = document.heading?.part.text;
  // One of the two is often only a short form, such as "ADR 12".
  const isFull = (title = "") => !PLACEHOLDER_TITLE.test(title);
  return (isFull(heading) || !isFull(stated) ? heading : stated) ?? "";
}

/** A file's name without its number or date. */
export function wordsInName(path: string): string {
  return nameOf(path)
    .replace(dateInName(path) ? DATED_NAME : NUMBERED_NAME, "")
    .replace(/[-_. ]+/g, " ")
    .trim();
}
