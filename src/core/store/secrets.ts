import { rules } from "@secretlint/secretlint-rule-preset-recommend";
import { assignedSecrets } from "./assigned-secrets.ts";
import { hasRandomRun, looksChosen } from "./secret-values.ts";

export interface Secret {
  /** What it looks like, such as "github credential". */
  kind: string;
  start: number;
  end: number;
}

const MASK = "[REDACTED]";

// Secretlint knows each vendor's exact format. These catch the looser shapes, cut-off keys among them. Where a
// pattern has a group, that group is the secret.
const SHAPES: [kind: string, pattern: RegExp, holds?: (value: string) => boolean][] = [
  [
    "access token",
    /\b(?:gh[pousr]_|github_pat_|precedent_pat_|glpat-|npm_|nm_|xox[abpr]-|[sr]k_(?:live|test)_|whsec_|sk-)[\w-]{16,}/dg,
    isToken,
  ],
  ["AWS access key", /\b(?:AKIA|ASIA)[A-Z0-9]{16}\b/dg],
  ["Google API key", /\bAIza[\w-]{35}/dg],
  ["signed token", /(?<![\w-])eyJ[\w-]{10,}\.eyJ[\w-]{10,}\.[\w-]{10,}/dg],
  ["bearer token", /\bBearer +([\w.~+/=-]{20,})/dg, isToken],
  ["assigned secret", /\bAuthorization\W{1,6}(?:Basic|Token) ([\w+/=-]{12,})/dgi, isToken],
  ["password in a URL", /:\/\/[^\s:/@]{0,100}:([^\s@/]{6,200})@/dg, looksChosen],
  ["assigned secret", /\bcurl .{0,200}?(?:-u|--user) ["']?[^\s:]{1,100}:([^\s"'`]{6,200})/dg, looksChosen],
  [
    "assigned secret",
    /\b(?:mysql\w{0,5} .{0,200}?(?<= )-p|sshpass -p ?|IDENTIFIED BY )["']?([^\s"'`]{6,200})/dg,
    looksChosen,
  ],
];

/** Tells a key from a hyphenated name that happens to start like one. */
function isToken(value: string): boolean {
  return hasRandomRun(value, 16) || (/[A-Z]/.test(value) && /[a-z]/.test(value) && hasRandomRun(value, 8));
}

const KEY_HEADER = /-----BEGIN [A-Z\d ]{0,30}PRIVATE KEY[A-Z ]{0,10}-----/g;
/** Between a key's lines: line breaks, escaped or not, and what quotes, joins or comments them. */
const GAP = /(?:\\{1,2}[rn]|<br>|\/\/ |\+\s|[\s"'`,>#*]){0,80}/.source;
const MAX_KEY_FIELDS = 8;
const KEY_LINE = new RegExp(
  `${GAP}(?:(?<end>-----END [A-Z\\d ]{1,50}-----)|(?<field>(?:Proc-Type|DEK-Info|Version|Comment): [^\\n\\\\]{1,100})|(?<data>[A-Za-z\\d+/=]+))`,
  "y",
);

/** Each key from its header to the end of its data. A header that no data follows is only being talked about. */
function* privateKeys(text: string): Generator<[start: number, end: number]> {
  for (const { 0: header, index } of text.matchAll(KEY_HEADER)) {
    let [end, fields] = [0, 0];
    KEY_LINE.lastIndex = index + header.length;
    for (let line = KEY_LINE.exec(text); line; line = KEY_LINE.exec(text)) {
      const { data = "", field, end: footer } = line.groups ?? {};
      if (field && !end && ++fields <= MAX_KEY_FIELDS) continue;
      const at = KEY_LINE.lastIndex;
      // The last line of data may be short, as a word is.
      const isLast =
        end > 0 && (/[\d+=]/.test(data) || /^.{0,9}\s{0,80}(?:=.{4}\s+)?-----END /.test(text.substr(at, 110)));
      if (footer ? end : isLast || hasRandomRun(data.replace(/[+/]/g, ""), 16)) end = at;
      if (footer || end !== at) break;
    }
    if (end) yield [index, end];
  }
}

/** What vendors' manuals print in place of a key. */
const EXAMPLE = /^(?:AKIA\w{9}EXAMPLE|[\w/]{30}EXAMPLEKEY|(?:[a-z0-9]{1,10}[-_]){1,3}(?:x{8,}|X{8,}))$/;

type Scanner = { file?(source: object): void };
let reported: Secret[] = [];

// The rules run without Secretlint's engine, which gets slower with every call in one process. The rule that lets a
// comment in the text switch scanning off is left out, and so are the two that flag placeholder passwords in URLs.
const scanners = rules
  .filter(({ meta }) => !/filter-comments|basicauth|connection-string/.test(meta.id))
  .map(({ meta, create }) => {
    const kind = `${meta.id.replace(/.*-rule-/, "")} credential`;
    const report = ({ range: [start, end] }: { range: [number, number] }): unknown =>
      reported.push({ kind, start, end });
    return create({ report, createTranslator: () => () => "" } as never, {}) as Scanner;
  });

/** Tokens, keys and passwords in a text, in order and not overlapping. */
export function findSecrets(text: string): Secret[] {
  reported = [];
  for (const scanner of scanners) scanner.file?.({ content: text, ext: ".md" });
  for (const [kind, pattern, holds] of SHAPES) {
    for (const match of text.matchAll(pattern)) {
      const [start, end] = match.indices?.at(-1) ?? [0, 0];
      if (holds?.(text.slice(start, end)) ?? true) reported.push({ kind, start, end });
    }
  }
  for (const [start, end] of privateKeys(text)) reported.push({ kind: "private key", start, end });
  for (const [start, end] of assignedSecrets(text)) reported.push({ kind: "assigned secret", start, end });
  const merged: Secret[] = [];
  for (const secret of reported.sort((a, b) => a.start - b.start)) {
    if (EXAMPLE.test(text.slice(secret.start, secret.end))) continue;
    const last = merged.at(-1);
    if (last && secret.start < last.end) last.end = Math.max(last.end, secret.end);
    else merged.push(secret);
  }
  return merged;
}

/** For text that nobody is there to correct. The caller tells the user which kinds were masked. */
export function maskSecrets(text: string): { text: string; kinds: string[] } {
  const secrets = findSecrets(text);
  const kept = secrets.map(({ start }, index) => text.slice(secrets[index - 1]?.end ?? 0, start));
  return {
    text: [...kept, text.slice(secrets.at(-1)?.end ?? 0)].join(MASK),
    kinds: [...new Set(secrets.map(({ kind }) => kind))],
  };
}
