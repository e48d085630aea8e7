import { posix } from "node:path";
import { unescape as unescapeUrl } from "node:querystring";
import { type AdrDocument, partsAbout } from "./document.ts";
import type { Link } from "./lines.ts";
import { nameOf, numberInName, statusTagOf } from "./naming.ts";
import { contentOf, flatten } from "./outline.ts";
import { leadsToStatus, PARTLY } from "./stages.ts";
import { statusLines } from "./status.ts";
import { NO_LETTER, pattern, verb, word } from "./vocabulary.ts";

/** A file's statement that it replaces other decisions, or that others replace it. */
export interface Claim {
  relation: "supersedes" | "supersededBy";
  /** The words that name the other decisions, with the links among them. */
  text: string;
  links: Link[];
  /** Whether it is about a part of the older decision, which then stays in force. */
  isPartial: boolean;
}

interface Named {
  path: string;
  title: string;
  number?: number;
}

/** In one paragraph. Each is compared with all of its links. */
const MOST_CLAIMS = 50;
const VERB = new RegExp(`(?:(?<passive>${verb("supersededBy")})|${verb("supersedes")})[:：]?`, "gi");
// In running text only a sentence about the whole record counts: "X is replaced by Y" is usually about code.
const ABOUT_THIS_RECORD = pattern`^(?:${NO_LETTER}|${word("note")})*$|${word("thisRecord")}`;
const END_OF_CLAIM = /[;；。]|(?<!\d)\. |\b(?:amend|extend|relate|refine|clarif|complement|see also|because|which)/i;
const NOTHING = pattern`^${NO_LETTER}*?(?:${word("none")}(?:$|\W)|$)`;
const PLACEHOLDER = /\b(?:x{3,}|n{3,}|y{3,})\b/i;

export function claimsOf(document: AdrDocument): Claim[] {
  const fields = (["supersedes", "supersededBy"] as const).flatMap((relation) =>
    partsAbout(document, relation)
      .flatMap((part) => flatten(contentOf(part)))
      .map(({ text, links }) => ({ relation, text, links, isPartial: PARTLY.test(unlinked(text, links)) })),
  );
  const tag = { text: statusTagOf(document) ?? "", links: document.heading?.part.links ?? [] };
  const inStatus = [tag, ...statusLines(document)].flatMap((line) => claimsIn(line, () => true));
  const inField = new Set(flatten(partsAbout(document, "status")).map(({ text }) => text));
  const ofOptions = new Set(
    flatten(partsAbout(document, "options", "alternatives", "rejected").flatMap(({ parts }) => parts)),
  );
  const inProse = document.parts
    .filter((part) => part !== document.heading?.part && part.kind !== "row" && !inField.has(part.text))
    .filter((part) => (/\d/.test(part.text) || part.links.length > 0) && !ofOptions.has(part))
    .flatMap((part) => claimsIn(part, (before) => ABOUT_THIS_RECORD.test(before)))
    .filter(({ text, links }) => links.length > 0 || /\b(?:adr|rfc|kep)\W{0,2}\d/i.test(text));
  return [...fields, ...inStatus, ...inProse].filter(
    ({ text }) => (/\d/.test(text) || !NOTHING.test(text)) && !PLACEHOLDER.test(text),
  );
}

function claimsIn({ text, links }: { text: string; links: Link[] }, counts: (before: string) => boolean): Claim[] {
  // A linked title may hold any words, so only those outside links can make, end or qualify a claim.
  const plain = unlinked(
    text,
    links.filter((link) => link.text !== text),
  );
  const matches = [...plain.matchAll(VERB)];
  return matches.slice(0, MOST_CLAIMS).flatMap((match, index) => {
    const after = match.index + match[0].length;
    const inner = match.slice(1).findLast((group) => group && group !== match.groups?.passive);
    const start = inner ? match.index + match[0].indexOf(inner) : after;
    const rest = plain.slice(after, matches[index + 1]?.index);
    const restEnd = after + (END_OF_CLAIM.exec(rest)?.index ?? rest.length);
    const named = text.slice(start, inner ? start + inner.length : restEnd).trim();

    const sentence =
      plain
        .slice(Math.max(0, match.index - 120), match.index)
        .split(/(?<!\d)\. |。/)
        .at(-1) ?? "";
    const clause = sentence.split(/[,;(，、；（]| [-–—]+ /).at(-1) ?? "";
    const isPartial = PARTLY.test(`${clause} ${plain.slice(match.index, restEnd)}`) || /^adr\W?\d+['’]s\b/i.test(named);
    if (!counts(sentence) || !leadsToStatus(clause.replace(PARTLY, ""))) return [];
    const relation = match.groups?.passive ? "supersededBy" : "supersedes";
    return [
      { relation, text: named, links: links.filter((link) => link.text && named.includes(link.text)), isPartial },
    ];
  });
}

function unlinked(text: string, links: Link[]): string {
  return links.reduce((all, link) => all.replace(link.text, `0${"_".repeat(link.text.length)}`.slice(0, -1)), text);
}

/** Makes a function that finds the records that a claim names: by link, else file name, number or title. */
export function claimResolver<T extends Named>(records: T[]): (claim: Claim, from: T) => T[] {
  const byKey = new Map<string, T[]>();
  for (const record of records) {
    const keys = [
      `path ${record.path}`,
      `name ${nameOf(record.path)}`,
      `number ${record.number}`,
      `title ${record.title}`,
    ];
    for (const key of keys.map((one) => one.toLowerCase())) {
      if (byKey.has(key)) byKey.get(key)?.push(record);
      else byKey.set(key, [record]);
    }
  }

  return ({ text, links }, from) => {
    // Numbers and names repeat across folders; the claimant's own folder settles it, or nothing does.
    const find = (key: string): T | undefined => {
      const all = (byKey.get(key.toLowerCase()) ?? []).filter((record) => record !== from);
      const near = all.length > 1 ? all.filter(({ path }) => posix.dirname(path) === posix.dirname(from.path)) : all;
      return near.length === 1 ? near[0] : undefined;
    };
    const byFile = (url: string) => {
      const path = unescapeUrl(url.replace(/[#?].*/, "")).replace(/\/$/, "");
      const number = /^\w+:/.test(path) ? undefined : numberInName(path);
      // Within one file, a link has only an anchor.
      if (!path) return undefined;
      return (
        find(`path ${posix.join(posix.dirname(from.path), path)}`) ??
        find(`name ${nameOf(path)}`) ??
        (number === undefined ? undefined : find(`number ${number}`))
      );
    };
    const byNumber = (words: string) => numbersIn(words).map((number) => find(`number ${number}`));
    const attempts = [
      () => links.flatMap((link) => byFile(link.url) ?? byNumber(link.text)),
      () =>
        (text.match(/[^\s()[\]<>"']{1,200}/g) ?? [])
          .filter((word) => /\d-\w+-|^\/.*\/\d+-|\.(?:md|rst|adoc)\b/.test(word))
          .map(byFile),
      () => byNumber(text),
      () => [find(`title ${text.replace(/^["“]|["”.]+$/g, "")}`)],
    ];
    for (const attempt of attempts) {
      const found = attempt().filter((record) => record !== undefined);
      if (found.length > 0) return found;
    }
    return [];
  };
}

/** "ADR-7 and ADR-9", "7, 9" and "7. Use queues" name decisions. The 3 of "Python 3" does not. */
function numbersIn(text: string): number[] {
  const marked = [...text.matchAll(/\b(?:adr|rfc|kep|decision|dec|ad|dr|d)s?\W{0,2}(?:[a-z]+-)?(\d{1,6})\b/gi)].map(
    (match) => match[1],
  );
  const bare = /^(?:[\s,&#[]|and|\d{1,6}\b(?![-/.]\d))+/.exec(text)?.[0].match(/\d+/g) ?? [];
  return (marked.length > 0 ? marked : bare).map(Number);
}
