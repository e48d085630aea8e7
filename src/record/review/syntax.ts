import { posix } from "node:path";

/** Enough of a language to tell its code from its comments and strings. */
export interface Syntax {
  /** Matches one comment (group 1) or one string, each with its closing mark if the text has it. */
  literals: RegExp;
  /** Settings rather than a program: values matter, and nothing is called or imported. */
  isConfig: boolean;
}

/** A line with its comments blanked, and again with its strings blanked too. Both keep their columns. */
export interface CodeLine {
  withStrings: string;
  code: string;
}

const until = (open: string, close: string): string => `${open}[^]*?(?:${close}|$(?![^]))`;
const [SLASHES, HASH, DASHES] = ["//.*", "(?<!\\S)#.*", "--.*"];
const STARS = until("/\\*", "\\*/");
const MARKUP = until("<!--", "-->");
const QUOTES = ['"(?:[^"\\\\\\n]|\\\\.){0,2000}"', "'(?:[^'\\\\\\n]|\\\\.){0,2000}'"];
const TRIPLES = [until('"""', '"""'), until("'''", "'''")];
const BACKTICKS = until("`", "(?<!\\\\)`");
// A slash after an operator opens a regular expression, whose quotation marks open nothing.
const REGEX =
  "/(?<=(?:^|[(,=:!&|?[]|return) {0,40}/)(?:[^/\\\\\\n[]|\\\\.|\\[(?:[^\\]\\\\\\n]|\\\\.){0,200}\\]){1,500}/";
const HEREDOC = until("<<[-~<]?['\"]?(?<tag>[A-Z_]{2,30})\\b", "^[ \\t]*\\k<tag>\\b");

const LANGUAGES: [endings: string, comments: string[], strings: string[], isConfig?: true][] = [
  ["js jsx mjs cjs ts tsx mts cts", [SLASHES, STARS], [...QUOTES, BACKTICKS, REGEX]],
  ["vue svelte astro", [SLASHES, STARS, MARKUP], [...QUOTES, BACKTICKS]],
  ["go", [SLASHES, STARS], [...QUOTES, until("`", "`")]],
  ["java kt kts scala groovy gradle swift dart cs fs", [SLASHES, STARS], [...TRIPLES, ...QUOTES]],
  ["c h cc cpp cxx hpp m mm zig proto", [SLASHES, STARS], QUOTES],
  ["rs", [SLASHES, STARS], [until('r#"', '"#'), "'\"'", until('"', '(?<!\\\\)"|\\\\\\\\"')]],
  ["php tf hcl", [SLASHES, STARS, HASH], [...QUOTES, HEREDOC]],
  ["py pyi ex exs", ["#.*"], [...TRIPLES, ...QUOTES]],
  ["rb rake", [HASH, until("^=begin", "^=end")], [...QUOTES, HEREDOC]],
  ["sql lua hs", [DASHES, STARS], QUOTES],
  ["sh bash zsh ps1 makefile mk", [HASH], [...QUOTES, HEREDOC], true],
  ["yml yaml toml ini cfg conf properties env dockerfile containerfile", [HASH, "^[ \\t]*;.*"], QUOTES, true],
];

const compiled = new Map<string, Syntax | undefined>();

export function syntaxOf(path: string): Syntax | undefined {
  const name = posix.basename(path).toLowerCase();
  const ending = /^\.?(env|dockerfile)\./.exec(name)?.[1] ?? name.slice(name.lastIndexOf(".") + 1);
  if (!compiled.has(ending)) {
    const [, comments, strings = [], isConfig = false] =
      LANGUAGES.find(([all]) => all.split(" ").includes(ending)) ?? [];
    compiled.set(
      ending,
      comments && { literals: new RegExp(`(${comments.join("|")})|${strings.join("|")}`, "gm"), isConfig },
    );
  }
  return compiled.get(ending);
}

/** A string of several lines is taken for prose. The lines may start inside a block comment, as a hunk can. */
export function codeLines(lines: string[], { literals }: Syntax): CodeLine[] {
  const blank = (text: string): string => text.replace(/[^\n]+/g, (run) => " ".repeat(run.length));
  const opening = lines.findIndex((line) => !/^\s*\*(?:\s|\/|$)/.test(line));
  const text = lines.map((line, at) => (opening < 0 || at < opening ? "" : line)).join("\n");
  const [withStrings, code]: [string[], string[]] = [[], []];
  let end = 0;
  for (const { 0: literal, 1: comment, index } of text.matchAll(literals)) {
    const [before, blanked] = [text.slice(end, index), blank(literal)];
    const isProse = comment !== undefined || literal.includes("\n") || /^(?:"""|'''|\/)/.test(literal);
    withStrings.push(before, isProse ? blanked : literal);
    code.push(before, blanked);
    end = index + literal.length;
  }
  const bare = (code.join("") + text.slice(end)).split("\n");
  return (withStrings.join("") + text.slice(end))
    .split("\n")
    .map((line, at) => ({ withStrings: line, code: bare[at] ?? "" }));
}
