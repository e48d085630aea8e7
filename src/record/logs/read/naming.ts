import { posix } from "node:path";
import { type AdrDocument, partsAbout } from "./document.ts";
import { contentOf } from "./outline.ts";
import { bareStageIn } from "./stages.ts";
import { pattern, word } from "./vocabulary.ts";

// A time of day may follow, as in 20260315093000.
const DATED_NAME = /^(?:adr[-_ ]?)?((?:19|20)\d\d)[-_.]?(\d\d)[-_.]?(\d\d)(?:[-_T]?\d{6}|\d{4})?(?!\d)/i;
// A number leads the name, or follows a short code such as "adr", "RFC" or "ADR-Billing".
const NUMBERED_NAME =
  /^(?:(?:[a-z]+[-_ ])?(?:adr|rfc|decision)[-_ ]?(?:[a-z]+[-_ ](?=\d{3}))?|[a-z]{1,5}[-_]?(?=\d{3}))?(\d{1,6})(?![\da-z])/i;
const CODE =
  /^\[?((?:[A-Z]+-)?(?:ADR|adr|RFC|RFD|KEP|MADR|AD|DR|DEC|Decision(?: Record)?|Architecture Decision Record|Entscheidung|Décision|Decisión|Decisão|決定|决策)[ #_-]{0,2}(?:[A-Za-z]+-)?(\d{1,6})|D-?(\d{1,6})(?=\]|:| [-–—]))(?![\d-]\d|\w)\]?/;
const AFTER_NUMBER = /^[\s.:：|·–—-]*/;
const NUMBER_PREFIX =
  /^(?:\[?(\d{1,6})(?:[.:)\]](?: |$)|[：、．]| [-–—] )|(0\d{1,5})(?: |-(?!\d))|\d\d?\.\d\d?\.? (?=\p{Lu}))/u;
const KIND_PREFIX = /^(?:\[ADR\]:?|ADR?:|ADR [-–—]|Decision:|Title:|RFC:|KEP(?:-[NX]+)?:) (?:[-–—:|] )?/;
const EMOJI = /^(?:(?:\p{Extended_Pictographic}|\uFE0F|\u200D) ?)+/u;
const DATE_PREFIX = /^\[?\d{4}-\d\d-\d\d\]?(?::| [-–—])? /;
const PLACEHOLDER_TITLE =
  /^(?:\[[^\]]*\]|\{.*\}|<.*>|title(?: of the [a-z ]+)?|(?:adr|rfc)?\P{L}*)$|\b(?:adr|record) template$/iu;
const TAG = /[[(（【]([^[\]()（）【】]+)[\])）】]/g;

/** Of a folder or file: `adr`, `arch-decisions`, `09_entscheidungen`, `DECISION_LOG`. */
export const NAMES_A_LOG = pattern`^[\d._ -]*(?:(?:arch\w*|design|tech\w*|eng\w*|project|key|[a-z]+(?=[-_ ]adr))[-_ ]?)?(?:m?adrs?|${word("log")}|(?:arch\w*|design)?decisions?(?:log|records?)?)(?:[-_ ]?(?:records?|logs?))?$`;

/** What a file is called, without its extension. `0007-queues/README.md` goes by its folder. */
export function nameOf(path: string): string {
  const { dir, name } = posix.parse(path);
  return /^(?:readme|_?index)$/i.test(name) && dir ? posix.basename(dir) : name;
}

export function dateInName(path: string): string | undefined {
  return DATED_NAME.exec(nameOf(path))?.slice(1).join("-");
}

export function numberInName(path: string): number | undefined {
  const digits = dateInName(path) ? undefined : NUMBERED_NAME.exec(nameOf(path))?.[1];
  return digits === undefined ? undefined : Number(digits);
}

/** Whether its name has a number or a date. */
export function isSerial(path: string): boolean {
  return numberInName(path) !== undefined || dateInName(path) !== undefined;
}

/** The "ADR-0007" that a heading starts with, and the title after it. */
export function codeIn(heading: string): { id: string; number: number; rest: string } | undefined {
  const text = heading.replace(EMOJI, "");
  const [code, id = "", digits, short] = CODE.exec(text) ?? [];
  return code
    ? { id, number: Number(digits ?? short), rest: text.slice(code.length).replace(AFTER_NUMBER, "") }
    : undefined;
}

export function idOf(path: string): string {
  return (dateInName(path) ? undefined : NUMBERED_NAME.exec(nameOf(path))?.[0]) ?? nameOf(path);
}

/** The file name's number, since a heading is often copied from another file; failing that, the heading's. */
export function numberOf(path: string, document: AdrDocument): number | undefined {
  const title = writtenTitle(document);
  const [, numbered, padded] = NUMBER_PREFIX.exec(title) ?? [];
  const digits = numbered ?? padded;
  return numberInName(path) ?? codeIn(title)?.number ?? (digits ? Number(digits) : undefined);
}

export function titleOf(path: string, document: AdrDocument): string {
  const tag = statusTagOf(document);
  const untagged = writtenTitle(document).replace(TAG, (all, words) => (words === tag ? "" : all));
  const written = untagged.trim().replace(EMOJI, "").replace(DATE_PREFIX, "");
  // Any code counts if it has the file's own number, as "SIP-12:" does in 0012-x.md.
  const ownCode = new RegExp(
    `^(?:[A-Z]{1,6}[ -]?0*${numberInName(path)}(?:[:：]| [-–—]) ?|${numberInName(path)} (?=\\p{Lu}))`,
    "u",
  );
  const title = (
    codeIn(written)?.rest ??
    written
      .replace(NUMBER_PREFIX, "")
      .replace(ownCode, "")
      .replace(/^[-–—:|] /, "")
  )
    .replace(KIND_PREFIX, "")
    .trim()
    .replace(EMOJI, "");
  const isPlaceholder = PLACEHOLDER_TITLE.test(title);
  const words = isPlaceholder ? wordsInName(path) || nameOf(path) : title;
  const spaced = / |-\p{Lu}/u.test(words) || words.split("-").length < 3 ? words : words.replaceAll("-", " ");
  return spaced === title ? title : spaced.charAt(0).toUpperCase() + spaced.slice(1);
}

/** A mark such as "[Superseded by ADR-12]" in the title. */
export function statusTagOf(document: AdrDocument): string | undefined {
  const tags = [...writtenTitle(document).matchAll(TAG)].map(([, words = ""]) => words);
  return tags.find(
    (words) => bareStageIn(words) && !/^(?:rfc|open|review|current|active|valid|final|complete)/i.test(words),
  );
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
