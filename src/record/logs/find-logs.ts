import { readdirSync } from "node:fs";
import { join, posix } from "node:path";
import { hasCode, PrecedentError } from "../../lib/errors.ts";
import { Git } from "../../lib/git.ts";
import { normalized, readTextFile } from "../../lib/text-file.ts";
import { isFolderText, isLogFile, markupOf, sidecarOf } from "./log-files.ts";
import { readDocument } from "./read/document.ts";
import { entriesIn } from "./read/entries.ts";
import { isSerial, NAMES_A_LOG, nameOf } from "./read/naming.ts";
import { looksLikeDecision, whyNotByName } from "./read/skipping.ts";

/** Other people's code, examples, and our own record. */
const NOT_THE_TEAMS =
  /(?:^|\/)(?:node_modules|vendor|third[-_]?party|site-packages|_*(?:tests?|fixtures?|test-?data|templates?|examples?|samples?|demos?)_*|\.precedent|\.nauro|openspec|\.?memory-bank|cline_docs)\//i;
const SETTINGS = /(?:^|\/)\.(?:adr-dir|log4brains\.ya?ml)$/;
const NAMES_PROPOSALS = /^(?:rfcs?|rfds?|keps?|proposals|enhancements)$/i;
const SAMPLE = 5;
const LONGEST_SAMPLE = 60_000;
const MOST_FOLDERS = 20_000;

type Read = (path: string) => string;

/** The decision logs of a checkout: folders, or files that hold many decisions. Relative, with forward slashes. */
export function findLogs(repo: string): string[] {
  const all = filesOf(repo);
  const files = all.filter((path) => !NOT_THE_TEAMS.test(path));
  const texts = files.filter(markupOf);
  const read = (path: string) => textOf(join(repo, path));
  const sidecars = new Map(files.filter(isLogFile).map((path) => [path, path]));

  // Only a folder with a listed file counts, so a setting cannot lead out of the repository.
  const named = files
    .filter((path) => SETTINGS.test(path))
    .flatMap((path) => foldersNamedIn(path, read(path)))
    .filter((folder) => all.some((path) => markupOf(path) && isWithin(path, folder)));
  const byFolder = groupedBy(
    texts.filter((path) => !whyNotByName(path)),
    folderOf,
  );
  const alike = [...byFolder].filter(([folder, paths]) => holdsDecisions(folder, paths, read, sidecars));
  const folders = outermost([
    ...named,
    ...gathered(
      alike.map(([folder]) => folder),
      byFolder,
    ),
  ]);

  const ledgers = texts.filter(
    (path) =>
      NAMES_A_LOG.test(nameOf(path)) &&
      !folders.some((folder) => isWithin(path, folder)) &&
      entriesIn(path, readDocument(read(path), markupOf(path))).length > 0,
  );
  return [...folders, ...ledgers].sort();
}

/** What git tracks or would add; outside a repository, what is there. */
function filesOf(repo: string): string[] {
  try {
    return [...new Set(new Git(repo).fields(["ls-files", "-z", "--cached", "--others", "--exclude-standard"]))];
  } catch (error) {
    if (!(error instanceof PrecedentError)) throw error;
  }
  const [files, folders]: [string[], string[]] = [[], [""]];
  for (const folder of folders) {
    for (const entry of entriesOf(join(repo, folder))) {
      const path = folder + entry.name;
      if (entry.isFile()) files.push(path);
      const isWorthALook = !entry.name.startsWith(".") && !NOT_THE_TEAMS.test(`${path}/`);
      if (entry.isDirectory() && isWorthALook && folders.length < MOST_FOLDERS) folders.push(`${path}/`);
    }
  }
  return files;
}

function entriesOf(folder: string) {
  try {
    return readdirSync(folder, { withFileTypes: true });
  } catch (error) {
    if (hasCode(error, "EACCES", "EPERM")) return [];
    throw error;
  }
}

function textOf(file: string): string {
  try {
    return normalized(readTextFile(file) ?? "");
  } catch (error) {
    if (hasCode(error, "unreadable")) return "";
    throw error;
  }
}

/** adr-tools notes its folder in `.adr-dir`, and Log4brains that of the project and of each package. */
function foldersNamedIn(path: string, text: string): string[] {
  const written = path.endsWith(".adr-dir")
    ? [text.trim()]
    : [...text.matchAll(/^[ -]*adrFolder: *["']?([^"'#\n]+)/gm)].map(([, folder = ""]) => folder.trim());
  return written
    .filter(Boolean)
    .map((folder) => posix.join(posix.dirname(path), folder.replaceAll("\\", "/")).replace(/\/$/, ""));
}

/** `0007-queues/README.md` is a file of the folder above. */
function folderOf(path: string): string {
  const folder = posix.dirname(path);
  return isFolderText(path) && isSerial(path) ? posix.dirname(folder) : folder;
}

/** A folder's name makes a little evidence enough. Without it, most of a sample must look like decisions. */
function holdsDecisions(folder: string, paths: string[], read: Read, sidecars: Map<string, string>): boolean {
  const name = posix.basename(folder);
  const serial = paths.filter(isSerial);
  if (NAMES_A_LOG.test(name) && serial.length > 0) return true;
  const isNamed = NAMES_A_LOG.test(name) || NAMES_PROPOSALS.test(name) || logAbove(folder) !== undefined;
  const pool = serial.length > 0 && (isNamed || serial.length * 2 >= paths.length) ? serial : paths;
  const size = Math.min(pool.length, SAMPLE);
  const needed = isNamed ? 1 : Math.max(Math.ceil(size / 2), pool === serial ? 1 : 2);

  let found = 0;
  for (let taken = 0; found < needed && found + size - taken >= needed; taken++) {
    const path = pool[Math.floor((taken * pool.length) / size)] ?? "";
    const sidecar = sidecarOf(path, sidecars);
    const file = { path, text: read(path).slice(0, LONGEST_SAMPLE) };
    if (looksLikeDecision(file, sidecar && read(sidecar))) found++;
  }
  return found >= needed;
}

/** A log may be sorted into subfolders, by team or by status. Their parent is then the log. */
function gathered(folders: string[], byFolder: Map<string, string[]>): string[] {
  const isNamed = (folder: string) => NAMES_A_LOG.test(posix.basename(folder));
  const lifted = [...new Set(folders.map((folder) => (isNamed(folder) ? folder : (logAbove(folder) ?? folder))))];
  const countIn = (roots: string[]) =>
    [...byFolder].reduce(
      (sum, [one, paths]) => sum + (roots.some((root) => isWithin(one, root)) ? paths.length : 0),
      0,
    );
  const siblings = groupedBy(
    lifted.filter((folder) => !isNamed(folder)),
    posix.dirname,
  );
  const parents = [...siblings].filter(([parent, some]) => some.length > 1 && countIn(some) >= 0.8 * countIn([parent]));
  return [...lifted, ...parents.map(([parent]) => parent)];
}

function logAbove(folder: string): string | undefined {
  const names = folder.split("/").slice(0, -1);
  const at = names.findLastIndex((name) => NAMES_A_LOG.test(name) || NAMES_PROPOSALS.test(name));
  return at < 0 ? undefined : names.slice(0, at + 1).join("/");
}

function outermost(folders: string[]): string[] {
  const distinct = [...new Set(folders)];
  return distinct.filter((folder) => !distinct.some((other) => other !== folder && isWithin(folder, other)));
}

function isWithin(path: string, folder: string): boolean {
  return folder === "." || path === folder || path.startsWith(`${folder}/`);
}

function groupedBy(paths: string[], keyOf: (path: string) => string): Map<string, string[]> {
  const groups = new Map<string, string[]>();
  for (const path of paths) {
    const key = keyOf(path);
    if (!groups.get(key)?.push(path)) groups.set(key, [path]);
  }
  return groups;
}
