import { fencedLines, splitFrontMatter } from "../../lib/markdown.ts";
import { editKeepingStyle, normalized } from "../../lib/text-file.ts";

/** A mention of a decision or a question by its number. */
export interface Reference {
  kind: "D" | "Q";
  number: number;
  /** Counted from 0. */
  line: number;
  /** The key of the front matter that it is a value of, such as `superseded_by`. */
  key?: string;
  /** False for prose that may mean something else, as in "we launch in Q1, on Azure D2 machines". */
  isSure: boolean;
}

type NumberFor = (reference: Reference) => number | undefined;

const REFERENCE_KEY = /^(supersedes|superseded[-_ ]by|amends|refers[-_ ]to|resolves[-_ ]questions|status)\s*:/i;
// Not in `D3.js`, `Q3 2027` or `formerly Q3`. Code spans are matched so that what they hold is passed over.
const IN_PROSE =
  /`[^`]*`|(?<![\w.-]|formerly )(D|Q|[Dd]ecision[- ]|(?=\d+-[^\s/]{1,200}\.md))(\d{1,9})(?!\w|\.\w| (?:19|20)\d\d\b)/g;

const ID = String.raw`[DQ]\d+`;
const LISTED = String.raw`:? [(\[]?(?:${ID}(?:, |,? and |,? or ))*$`;
/** Words that lead up to a reference, or to a list of them. */
const LEADS = {
  D: new RegExp(
    String.raw`\b(?:see(?: also)?|per|decisions?|super[sc]ede[sd]?|replaces|amends|reverses|follows?|(?:super[sc]eded|replaced|amended|resolved|answered|decided|settled) (?:by|in))${LISTED}`,
    "i",
  ),
  Q: new RegExp(String.raw`\b(?:questions?|answers|resolves|settles)${LISTED}`, "i"),
};
/** A noun after it makes it a name, as in "replaces D2 machines". */
const ENDS_PHRASE = /^(?:\s*$|[.,;:!?)\]]| [(—–-]| (?:and|or|but|as|because|since|so|for|on|in|by|with|which|that)\b)/i;
const ENTRY_START = /^[-*+]\s+(?:\[resolved[^\]]*\]\s*)?\[$/i;
const MAX_LEAD = 200;

/** The text with each sure reference given the number that `numberFor` returns for it. All else stays as it is. */
export function withReferences(original: string, numberFor: NumberFor): string {
  return withMentions(original, (reference) => (reference.isSure ? numberFor(reference) : undefined));
}

/** Those that are not sure too. */
export function referencesIn(text: string): Reference[] {
  const references: Reference[] = [];
  withMentions(text, (reference) => void references.push(reference));
  return references;
}

/** What may be a reference to one of these ids, such as `D2`, on a line that `base` lacks, and is never rewritten. */
export function unsureMentions(text: string, base: string | undefined, ids: Set<string>): string[] {
  const [earlier, lines] = [new Set(normalized(base ?? "").split("\n")), normalized(text).split("\n")];
  const unsure = referencesIn(text).filter(({ isSure, line }) => !isSure && !earlier.has(lines[line] ?? ""));
  return [...new Set(unsure.map(({ kind, number }) => kind + number))].filter((id) => ids.has(id));
}

function withMentions(original: string, numberFor: NumberFor): string {
  const before = normalized(original);
  const lines = before.split("\n");
  const { body } = splitFrontMatter(before);
  const bodyLines = body.split("\n");
  const bodyStart = lines.length - bodyLines.length;
  const isFenced = fencedLines(bodyLines);
  let key: string | undefined;
  const after = lines.map((text, line) => {
    const renumbered = (kind: Reference["kind"], digits: string, isSure = true): string =>
      numberFor({ kind, number: Number(digits), line, key: line < bodyStart ? key : undefined, isSure })
        ?.toString()
        .padStart(digits.startsWith("0") ? digits.length : 0, "0") ?? digits;
    if (line < bodyStart) {
      if (/^\w/.test(text)) key = REFERENCE_KEY.exec(text)?.[1]?.toLowerCase().replace(/[- ]/, "_");
      if (key)
        return text.replace(/(?=\d)(?<=^\D*|, *['"]?Q?)\d+/gi, (digits) =>
          renumbered(key?.startsWith("res") ? "Q" : "D", digits),
        );
      if (!/^status[-_ ]reason/i.test(text)) return text;
    }
    if (isFenced[line - bodyStart]) return text;
    return text.replace(IN_PROSE, (whole, prefix: string, digits: string | undefined, at: number) => {
      if (digits === undefined) return whole;
      const kind = prefix === "Q" ? "Q" : "D";
      const [lead, rest] = [text.slice(Math.max(0, at - MAX_LEAD), at), text.slice(at + whole.length)];
      // A question's own id is no reference.
      if (kind === "Q" && ENTRY_START.test(lead) && rest.startsWith("]")) return whole;
      const isSpelledOut = prefix !== kind || (kind === "D" && /^0\d\d/.test(digits));
      return prefix + renumbered(kind, digits, isSpelledOut || (LEADS[kind].test(lead) && ENDS_PHRASE.test(rest)));
    });
  });
  return after.join("\n") === before ? original : editKeepingStyle(original, () => after.join("\n"));
}
