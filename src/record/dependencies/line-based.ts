import { type Dependency, type Ecosystem, lineFinder, type Named } from "./dependency.ts";
import { mavenArtifact, pythonPackage } from "./specifiers.ts";

/**
 * Reads a manifest that is a list of lines, or a program that only its own tool could run. Each also reads a few lines
 * out of one.
 */
export type TextReader = (text: string) => Dependency[];

type Rule = [pattern: RegExp, read: (...groups: string[]) => Named | undefined];

const STRING = /"(?:[^"\\\n]|\\.){0,2000}"|'(?:[^'\\\n]|\\.){0,2000}'/.source;
const HASHES = new RegExp(`${STRING}|((?<!\\S)#.*)`, "g");
const SLASHES = new RegExp(`${STRING}|((?<!:)//.*|/\\*[^]*?(?:\\*/|$))`, "g");

const blanked = (text: string): string => text.replace(/[^\n]/g, " ");
const withoutComments = (text: string, comments: RegExp): string =>
  text.replace(comments, (whole, comment) => (comment ? blanked(whole) : whole));

function reader(comments: RegExp | undefined, ...rules: Rule[]): TextReader {
  return (given) => {
    const text = comments ? withoutComments(given, comments) : given;
    const lineAt = lineFinder(text);
    return rules.flatMap(([pattern, read]) =>
      [...text.matchAll(pattern)].flatMap((match) => {
        const named = read(...match.slice(1));
        return named ? { ...named, line: lineAt(match.index + match[0].trimEnd().length - 1) } : [];
      }),
    );
  };
}

const of =
  (ecosystem: Ecosystem) =>
  (name = "", version?: string): Named => ({ ecosystem, name, version });

export const requirements = reader(HASHES, [
  /^[ \t]*(?:(?:-e|--editable)[ =]+)?([^-\s].*)/gm,
  (line = "") => pythonPackage(line.replace(/\s(?:--hash.*|\\\s*)$/, "")),
]);

/** Keeps the parts that a pattern's first group matches, each on its own lines. */
function within(pattern: RegExp, read: TextReader): TextReader {
  return (text) => {
    const lineAt = lineFinder(text);
    return [...withoutComments(text, HASHES).matchAll(pattern)].flatMap(({ 0: whole, 1: part = "", index }) =>
      read(part).map((one) => ({ ...one, line: one.line + lineAt(index + whole.length - part.length) - 1 })),
    );
  };
}

export const setupCfg: TextReader = (text) => [
  ...within(/^(?:\w+_requires?|deps)[ \t]*[=:](.*(?:\n(?:[ \t].*)?(?=\n|$))*)/gm, requirements)(text),
  ...within(/^\[options\.extras_require\]((?:\n(?!\[).*)*)/gm, (part) =>
    requirements(part.replace(/^[\w.-]+[ \t]*=/gm, "")),
  )(text),
];

export const setupPy = within(
  /\b\w*(?:requires?|requirements|deps)["']?\s*[=:]\s*(\{[^{}]*\}|[[(](?:"[^"\n]*"|'[^'\n]*'|[^\])"'])*)/gi,
  reader(undefined, [
    /(?:"([^"\n]*)"|'([^'\n]*)')(\s*:)?/g,
    (a, b, colon) => (colon ? undefined : pythonPackage(a ?? b ?? "")),
  ]),
);

export const goMod: TextReader = (text) =>
  reader(
    undefined,
    [/^[ \t]*(?:require[ \t]+)?([\w-]+\.[\w./~-]+)[ \t]+(v\d\S*)(?!\S|.*(?:\/\/ indirect|=>))/gm, of("go")],
    [/^(go)[ \t]+(\d\S*)/gm, of("runtime")],
  )(text.replace(/^(?:exclude|replace|retract)\s*\([^)]*/gm, blanked));

export const gemfile = reader(
  HASHES,
  [/(?:^[ \t]*(?:gem|pod)|\.add_\w*dependency)[ (]\s*["']([\w./-]+)["'](?:[ ,]+["']([^"'\n]*))?/gm, of("gem")],
  [/^(ruby)[ (]+["']([^"'\n]+)/gm, of("runtime")],
);

const QUOTED = `["']([^"'\\n]+)["']`;
const namedArgument = (name: string, text: string): string | undefined =>
  new RegExp(`\\b${name}\\s*[:=]\\s*${QUOTED}`).exec(text)?.[1];

export const gradle: TextReader = (text) =>
  reader(
    SLASHES,
    [/(?<=[\w),][ (]\s{0,40})["']([\w.-]+:[\w.-]+(?::[^"'\n]*)?)["']/g, (written = "") => mavenArtifact(written)],
    [
      /((?:\b(?:group|name|version)\s*[:=]\s*["'][^"'\n]+["'](?:,\s*)?){2,3})/g,
      (all = "") => {
        const [group, name, version] = ["group", "name", "version"].map((key) => namedArgument(key, all));
        return group && name ? of("maven")(`${group}:${name}`, version) : undefined;
      },
    ],
    [
      /(?:[iI]mplementation|[aA]pi|Only)\(\s*"([\w.-]+)",\s*"([\w.-]+)"/g,
      (group, name) => of("maven")(`${group}:${name}`),
    ],
    [/\bid[ (]+["']([\w.-]+)["']\)?(?:[ .]+version[ (]+["']([^"'\n]+))?/g, of("maven")],
  )(text.replace(/\b(?:exclude|force|substitute|dependsOn|include|project|module)[ (].*/g, blanked));

export const sbt = reader(SLASHES, [
  /"([\w.-]+)"\s*%{1,3}\s*"([\w.-]+)"\s*%\s*(?:"([^"\n]+)"|\w)/g,
  (group, name, version) => of("maven")(`${group}:${name}`, version),
]);

export const brewfile = reader(HASHES, [/^(?:brew|cask) ["'](?:[\w-]+\/)*([\w.+-]+)(?:@([\d.]+))?/gm, of("system")]);

export const mix = reader(HASHES, [/\{:(\w+),\s*(?:"([~>=\d][^"\n]*)|git)/g, of("hex")]);

export const swiftPackage = reader(SLASHES, [
  /\.package\([^()]*?url:\s*"https:\/\/([^"]+?)(?:\.git)?"(?:[^"\n]*"([\d.]+)")?/g,
  of("swift"),
]);

export const terraform = reader(HASHES, [/^[ \t]*source[ \t]*=[ \t]*"(\w[\w.-]*\/[\w./-]+)"/gm, of("terraform")]);

export const toolVersions = reader(HASHES, [/^([\w-]+)[ \t]+(\S+)/gm, of("runtime")]);

export const versionFile = (name: string): TextReader =>
  reader(HASHES, [/^(\S+)/gm, (version) => of("runtime")(name, version)]);
