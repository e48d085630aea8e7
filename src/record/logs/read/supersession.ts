import { posix } from "node:path";
import { unescape as unescapeUrl } from "node:querystring";
import { type AdrDocument, partsAbout } from "./document.ts";
import type { Link } from "./lines.ts";
import { nameOf, numberInName, statusTagOf } from "./naming.ts";
import { contentOf, flatten } from "./outline.ts";
import { PARTLY, statusLines } from "./status.ts";

/** A file's statement that it replaces other decisions, or that others replace it. */
export interface Claim {
  relation: "supersedes" | "supersededBy";
  /** The words that name the other decisions, with the links among them. */
  text: string;
  links: Link[];
}

interface Named {
  path: string;
  title: string;
  number?: number;
}

/** In one paragraph. Each is compared with all of its links. */
const MOST_CLAIMS = 50;
const VERB =
  /\b(?:((?:super[sc]ee?ded|replaced|obsoleted|overridden|deprecated)(?: on \S+| \([^()]*\))?,? (?:by|with|in favou?r of)|super[sc]eded\W+see)|super[sc]ee?des|replaces|obsoletes)\b:?/gi;
// In running text only a sentence about the whole record counts: "X is replaced by Y" is usually about code.
const ABOUT_THIS_RECORD =
  /^\P{L}*(?:(?:note|update|warning)\P{L}+)?$|\bthis (?:adr|decision|record|rfc|document|proposal) (?:(?:is|was|has been|now|fully|hereby|therefore) )*$/iu;
const END_OF_CLAIM = /;|(?<!\d)\. |\b(?:amend|extend|relate|refine|clarif|complement|see also|because|which)/i;
const NOTHING = /^\W*(?:n\/?a|none|nothing|null|no|tbd|not applicable)?\W*$/i;

export function claimsOf(document: AdrDocument): Claim[] {
  const fields = (["supersedes", "supersededBy"] as const).flatMap((relation) =>
    partsAbout(document, relation)
      .flatMap((part) => flatten(contentOf(part)))
      .filter(({ text }) => !PARTLY.test(text))
      .map(({ text, links }) => ({ relation, text, links })),
  );
  const tag = { text: statusTagOf(document) ?? "", links: document.heading?.part.links ?? [] };
  const inStatus = [tag, ...statusLines(document)].flatMap((line) => claimsIn(line, () => true));
  const inProse = document.parts
    .filter((part) => part !== document.heading?.part && part.kind !== "row")
    .flatMap((part) => claimsIn(part, (before) => ABOUT_THIS_RECORD.test(before)))
    .filter(({ text, links }) => links.length > 0 || /\b(?:adr|rfc)\W{0,2}\d/i.test(text));
  return [...fields, ...inStatus, ...inProse].filter(({ text }) => !NOTHING.test(text));
}

function claimsIn({ text, links }: { text: string; links: Link[] }, counts: (before: string) => boolean): Claim[] {
  const verbs = [...text.matchAll(VERB)];
  return verbs.slice(0, MOST_CLAIMS).flatMap((verb, index) => {
    const before = text.slice(Math.max(0, verb.index - 60), verb.index);
    const rest = text.slice(verb.index + verb[0].length, verbs[index + 1]?.index).trim();
    // A linked title may hold any words, so only those outside links can end or qualify the claim.
    const unlinked = links.reduce((all, link) => all.replace(link.text, "_".repeat(link.text.length)), rest);
    const end = END_OF_CLAIM.exec(unlinked)?.index;
    if (!counts(before) || PARTLY.test(`${before.slice(-25)} ${unlinked.slice(0, end)}`)) return [];
    const named = rest.slice(0, end);
    const relation = verb[1] ? "supersededBy" : "supersedes";
    return [{ relation, text: named, links: links.filter((link) => link.text && named.includes(link.text)) }];
  });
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
      return (
        find(`path ${posix.join(posix.dirname(from.path), path)}`) ??
        find(`name ${nameOf(path)}`) ??
        (number === undefined ? undefined : find(`number ${number}`))
      );
    };
    const byNumber = (words: string) => numbersIn(words).map((number) => find(`number ${number}`));
    const attempts = [
      () => links.flatMap((link) => byFile(link.url) ?? byNumber(link.text)),
      () => (text.match(/[^\s()[\]<>"']{1,200}/g) ?? []).filter((word) => /\d-\w+-|\.md\b/.test(word)).map(byFile),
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
  const marked = [...text.matchAll(/\b(?:adr|rfc|decision)s?\W{0,2}(?:[a-z]+-)?(\d{1,6})\b/gi)].map(
    (match) => match[1],
  );
  const bare = /^(?:[\s,&#[]|and|\d{1,6}\b(?![-/.]\d))+/.exec(text)?.[0].match(/\d+/g) ?? [];
  return (marked.length > 0 ? marked : bare).map(Number);
}
