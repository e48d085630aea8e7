import { hasRandomRun, looksChosen, looksGenerated } from "./secret-values.ts";

type Range = [start: number, end: number];

const KEYWORD = /pass(?:w(?:or)?d|wort|phrase|code)?|pwd?|secret|token|key|credentials?|auth/gi;
/** What stands before `key` when it is a secret one. */
const SECRET_KEY =
  /(?:api|access|secret|private|signing|encryption|master|app|account|licen[cs]e|auth|client|shared|session|hmac|jwt|subscription|admin|service)[ _.-]?$/i;
/** Names that only sound secret, the token in a badge's address and a part of an ARN. */
const HARMLESS_NAME =
  /(?:existing[_-]?secret|(?:page|continuation|design)[ _-]?token|(?:public|publishable|idempotency|cache)_key|(?:by|com)pass|\.svg\?token|\d{12}:secret)$/i;
/** The rest of a name that is about a secret, and holds none. */
const HARMLESS_AFTER =
  /^(?:i[sz]|or(?!i)|word|board)|(?:id|name|ref|ur[il]|arn|file|path|dir|hash|digest|sha\d*|fingerprint|type|version|prefix|address|commit)s?$/i;

const CLOSERS = /(?:\\?["'`*_\]]){0,4}/.source;
const OPENERS = /(?:[*_]{1,2}(?=[ `"'])|\*\*)?[ \t]{0,40}(?:\*\*|<code>)?(?<quote>(?:[bru@]?\\?["'`“‘]){0,3})/.source;
/** The ways from a name to its value. */
const LINKS = [
  // `: `, ` = `, ` => `, ` (staging): `, `: str = `
  /(?: \([^()\n]{1,30}\)| (?:for|of|on) [\w .-]{1,30})?[*_]{0,2}[ \t]{0,40}(?:: ?&?[A-Za-z]{3,10} ?=|:=|=>|[:=：])(?![=:])/,
  // The next attribute or line, as in Kubernetes and .NET; an XML element; the next cell of a table.
  /,?\s{1,40}["']?value["']?[:=]|>(?=[^\s<]{1,200}<\/)|[ \t]{0,40}\|/,
  // A sentence, a flag, a call, SQL, or a value on a line of its own.
  /(?<loose> (?:(?:for|of|on) [\w .-]{1,30} )?(?:is|was|to)(?: now)?:? |[(,] ?(?=["'])|[ \t]|:[*_]{0,2}\s{1,40}(?:```\w{0,10}\s{1,40})?)/,
].map(({ source }) => new RegExp(`(?<rest>[\\w.-]{0,30}?)${CLOSERS}(?:${source})${OPENERS}`, "iy"));

/** A value is judged by this much of it. */
const JUDGED_LENGTH = 120;
const VALUE = /[^\s"'`”’]+/y;
/** Where the next setting, a closing tag or the rest of a link begins. */
const VALUE_END = /[&;,][a-z][\w.-]{0,30}(?:=|:$)|<\/[a-z]|\)?\]\(|\\[nr]?$/i;
/** A key that its author cut short, as in `dGVzdC1hcGk...`. */
const CUT_SHORT = /^[\w+/-]{1,31}(?:\.{3}|…)$/;

/** The values that are given to a name such as `password` or `API_KEY`, in prose, Markdown, config or code. */
export function* assignedSecrets(text: string): Generator<Range> {
  let judgedTo = 0;
  for (const { 0: keyword, index } of text.matchAll(KEYWORD)) {
    if (index < judgedTo) continue;
    const before = text.slice(Math.max(0, index - 16), index);
    if (HARMLESS_NAME.test(before + keyword)) continue;
    for (const link of LINKS) {
      link.lastIndex = index + keyword.length;
      const found = link.exec(text);
      if (!found) continue;
      const start = link.lastIndex;
      const ahead = text.slice(start, start + JUDGED_LENGTH);
      const value = valueAt(found[0].includes("|") ? ahead.replace(/\|.*/s, "") : ahead, found.groups?.quote !== "");
      if (value.length < 6) continue;
      const isLong = value.length > JUDGED_LENGTH - 10;
      if (isSecret(value, { before, keyword, link: found, after: text.substr(start + value.length, 4) })) {
        VALUE.lastIndex = start;
        judgedTo = start + (isLong ? (VALUE.exec(text)?.[0] ?? value) : value).length;
        yield [start, judgedTo];
        break;
      }
      // Otherwise a run of names would have each of its characters judged many times.
      if (isLong) judgedTo = start + JUDGED_LENGTH / 2;
    }
  }
  yield* inPasswordColumns(text);
}

function valueAt(text: string, isQuoted: boolean): string {
  VALUE.lastIndex = 0;
  const run = VALUE.exec(text)?.[0] ?? "";
  if (isQuoted) return run.replace(/\\$/, "");
  const value = run.slice(0, VALUE_END.exec(run)?.index);
  return value.endsWith("...") ? value : value.replace(/[.,;:*_|)}]{1,6}$/, "");
}

interface Label {
  before: string;
  keyword: string;
  link: RegExpExecArray;
  /** What follows the value. */
  after: string;
}

/** The surer the label, the less the value has to look like a secret. */
function isSecret(value: string, { before, keyword, link, after }: Label): boolean {
  const { rest = "", quote, loose } = link.groups ?? {};
  // Inside a longer word, as in `passenger` or `author`.
  if (/^[a-z]/.test(rest) && !/^(?:s|key)$/.test(rest)) return false;
  if (HARMLESS_AFTER.test(rest) || (rest && link[0].includes("|"))) return false;
  const isVariable = before.endsWith("_") && keyword === keyword.toUpperCase();
  const isPassword =
    /^pass./i.test(keyword) || (/^p/i.test(keyword) && (/[\w."'-]$|;$/.test(before) || link[0] === "="));
  if (!isPassword && CUT_SHORT.test(value)) return false;
  if (/^key/i.test(keyword) && !SECRET_KEY.test(before))
    return isVariable && !rest && !loose && looksGenerated(value) && hasRandomRun(value, 16);
  if (loose) {
    const isMarked = Boolean(quote) || /--[\w-]*$/.test(before);
    if (isPassword && isMarked && !rest && !/[(,]/.test(loose)) return looksChosen(value);
    const isBound = isPassword || isMarked || isVariable || loose.trim() !== "";
    return isBound && looksGenerated(value) && hasRandomRun(value, isPassword ? 10 : 16);
  }
  if (rest) return looksGenerated(value) && value.length >= 12;
  const isSetting = link[0] === "=" || Boolean(quote);
  if (isPassword) return looksChosen(value) || (isSetting && /^\d{8,}$/.test(value));
  const standsAlone = isSetting || (/^secret/i.test(keyword) && /^(?:$|[\r\n])/.test(after));
  // As in `redis7-auth`. A number inside a word, as in `s3cr3t`, is not how things are named.
  const isName = /^[a-z\d]+(?:[-_.:][a-z\d]+)+$/.test(value) && !/\d[a-z]+\d|\d{5}/.test(value);
  return looksGenerated(value) || (standsAlone && /secret|key/i.test(keyword) && !isName && looksChosen(value));
}

/** The cells of a Markdown table that stand under a heading such as "Password". */
function* inPasswordColumns(text: string): Generator<Range> {
  for (const { 0: table, index } of text.matchAll(/^\|.*\r?\n\|[ :|-]+(?:\r?\n\|.*)+/gm)) {
    const [head = "", ...rows] = table.split("\n");
    const headings = head.split("|").map((cell) => /(?:password|secret|token|api.?key)\W{0,9}$/i.test(cell.trim()));
    if (!headings.includes(true)) continue;
    let start = index + head.length + 1;
    for (const row of rows) {
      for (const [column, cell] of row.split("|").entries()) {
        const value = headings[column] && /^[`*]{0,3}([^\s`]{6,200}?)[`*]{0,3}$/.exec(cell.trim())?.[1];
        if (value && looksGenerated(value))
          yield [start + cell.indexOf(value), start + cell.indexOf(value) + value.length];
        start += cell.length + 1;
      }
    }
  }
}
