import { fencedLines, splitFrontMatter } from "../store/markdown.ts";
import { editKeepingStyle, normalized } from "../store/text-file.ts";

/** A mention of a decision or a question by its number. */
export interface Reference {
  kind: "D" | "Q";
  number: number;
  /** Counted from 0. */
  line: number;
}

const REFERENCE_KEY = /^(supersedes|superseded[-_ ]by|amends|resolves[-_ ]questions|status)\s*:/i;
// Not in `D3.js`, `Q3 2027` or `formerly Q3`. Code spans are matched so that what they hold is passed over.
const IN_PROSE =
  /`[^`]*`|(?<![\w.-]|formerly )(D|Q|[Dd]ecision[- ]|(?=\d+-[^\s/]{1,200}\.md))(\d{1,9})(?!\w|\.\w| (?:19|20)\d\d\b)/g;

/** The text with each reference given the number that `numberFor` returns for it. All else stays as it is. */
export function withReferences(original: string, numberFor: (reference: Reference) => number | undefined): string {
  const before = normalized(original);
  const lines = before.split("\n");
  const { body } = splitFrontMatter(before);
  const bodyLines = body.split("\n");
  const bodyStart = lines.length - bodyLines.length;
  const isFenced = fencedLines(bodyLines);
  let key: string | undefined;
  const after = lines.map((text, line) => {
    const renumbered = (kind: Reference["kind"], digits: string): string =>
      numberFor({ kind, number: Number(digits), line })
        ?.toString()
        .padStart(digits.startsWith("0") ? digits.length : 0, "0") ?? digits;
    if (line < bodyStart) {
      if (/^\w/.test(text)) key = REFERENCE_KEY.exec(text)?.[1]?.toLowerCase();
      if (key)
        return text.replace(/(?=\d)(?<=^\D*|, *['"]?Q?)\d+/gi, (digits) =>
          renumbered(key?.startsWith("res") ? "Q" : "D", digits),
        );
      if (!/^status[-_ ]reason/i.test(text)) return text;
    }
    if (isFenced[line - bodyStart]) return text;
    return text.replace(IN_PROSE, (whole, prefix: string, digits: string | undefined) =>
      digits === undefined ? whole : prefix + renumbered(prefix === "Q" ? "Q" : "D", digits),
    );
  });
  return after.join("\n") === before ? original : editKeepingStyle(original, () => after.join("\n"));
}

export function referencesIn(text: string): Reference[] {
  const references: Reference[] = [];
  withReferences(text, (reference) => void references.push(reference));
  return references;
}
