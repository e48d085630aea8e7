/** One entry of `files_affected`, read as people type it. Its parts are folded by `foldPath`. */
export interface FilePattern {
  /** From `api:src/**`. Without one it holds in every repository of the project. */
  repository?: string;
  /** From `!src/legacy`: it takes files away from the other entries. */
  excludes: boolean;
  /** A file, a folder or a glob. Empty for the whole repository. */
  path: string;
  /** The part of `path` before its first wildcard, in whole segments. Whatever matches lies at or under it. */
  anchor: string;
}

const WILDCARD = /[*?[{]/;

export function parseFilePattern(typed: string): FilePattern {
  const bare = typed
    .trim()
    .replace(/^[`"']|[`"']$/g, "")
    .replace(/(?::\d+(?:[-:]\d+)?|#L\d+(?:-L?\d+)?)$/, "");
  // One letter before the colon is a Windows drive.
  const [, negation, repository, rest = ""] = /^(!)?(?:([^\s:/\\*?[{]{2,}): ?)?(.*)$/s.exec(bare) ?? [];
  const folded = foldPath(rest);
  // As in .gitignore, `*.sql` holds at any depth.
  const path = /[*?]/.test(folded) && !/[/\\]./.test(rest) ? `**/${folded}` : folded;
  const segments = path.split("/");
  const firstWild = segments.findIndex((segment) => WILDCARD.test(segment));
  const anchor = firstWild < 0 ? path : segments.slice(0, firstWild).join("/");
  return { repository: repository && foldPath(repository), excludes: negation !== undefined, path, anchor };
}

/** One spelling for a path, whatever its slashes, letter case and Unicode form. */
export function foldPath(path: string): string {
  const segments = path.normalize("NFC").toLowerCase().split(/[/\\]/);
  return segments.filter((segment) => segment !== "" && segment !== ".").join("/");
}

/** `a/b` gives `a/b`, `a` and the empty path. */
export function selfAndFolders(path: string): string[] {
  const paths = [path];
  for (let end = path.lastIndexOf("/"); end > 0; end = path.lastIndexOf("/", end - 1)) paths.push(path.slice(0, end));
  return path === "" ? paths : [...paths, ""];
}

// Matching backtracks once for each star, so the time grows as a power of their number.
const MAX_STARS = 6;

/** Tells whether a folded path is what the pattern names, or lies in a folder that it names. */
export async function matcherOf({ path: pattern, anchor }: FilePattern): Promise<(path: string) => boolean> {
  const literally = (path: string): boolean => pattern === "" || path === pattern || path.startsWith(`${pattern}/`);
  if (anchor === pattern || (pattern.match(/\*+/g)?.length ?? 0) > MAX_STARS) return literally;
  // The commonest pattern needs no library.
  if (pattern === `${anchor}/**`) return (path) => path === anchor || path.startsWith(`${anchor}/`);
  const { default: picomatch } = await import("picomatch");
  // Parentheses are plain characters, as in `app/(shop)/**`; picomatch would pass them on to its regular expression.
  const glob = pattern.replace(/[()|+]/g, "\\$&");
  const matches = picomatch(glob, { dot: true, noextglob: true, nonegate: true, windows: false });
  return (path) => literally(path) || selfAndFolders(path).some((one) => one !== "" && matches(one));
}
