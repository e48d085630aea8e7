import { readdirSync, realpathSync } from "node:fs";
import { join, posix, relative, resolve, sep } from "node:path";
import { type FollowedLog, linkOnTheWay, logsIn, RECORD_IN_REPO } from "../../../core/projects/pointer.ts";
import { Refusal } from "../../../lib/errors.ts";
import { lstatIfThere } from "../../../lib/stat.ts";
import { markupOf } from "../log-files.ts";
import { textsIn } from "./catch-up.ts";
import { FIRST_HASHED, LOG_RANGE, OWN_OFFSET } from "./ids.ts";
import { jobsFor, type Reading, readSource } from "./readings.ts";
import { SourceFiles } from "./source-files.ts";
import { isWithin } from "./sources.ts";

const MANIFEST =
  /^(?:package\.json|go\.mod|Cargo\.toml|pyproject\.toml|setup\.py|pom\.xml|build\.gradle(?:\.kts)?|composer\.json|Gemfile|mix\.exs|pubspec\.yaml|Package\.swift|.*\.(?:csproj|fsproj|gemspec))$/;
const PACKAGES = /^(?:packages|services|apps|libs|modules|components|crates|plugins|projects)\/[^/]+/;
const DOCUMENTS = /^\.?(?:docs?|documentation|website|site|handbook|architecture|adrs?|decisions|rfcs?)$/i;

/** The path by which the pointer at `root` names a log. Fails unless it lies inside. */
export function logPathOf(root: string, cwd: string, given: string): string {
  const absolute = resolve(cwd, given);
  const real =
    lstatIfThere(absolute) && !lstatIfThere(absolute)?.isSymbolicLink() ? realpathSync.native(absolute) : absolute;
  const path = relative(root, real).replaceAll(sep, "/") || ".";
  try {
    return logsIn({ logs: [path] }, given)[0]?.path ?? path;
  } catch {
    throw new Refusal("invalid_path", `${given} is not among the files of ${root}.`, {
      guidance:
        "Every clone must have a log that is followed. For one that lies elsewhere, use `precedent import --adr`.",
    });
  }
}

export function checkFollowable(root: string, path: string, others: FollowedLog[]): void {
  const stats = lstatIfThere(join(root, path));
  const link = linkOnTheWay(root, path);
  if (link) throw new Refusal("invalid_path", `${link} is a symbolic link. Follow what it leads to.`);
  if (!stats)
    throw new Refusal("not_found", `${path} does not exist.`, { guidance: "To start a log, make its folder first." });
  if (!stats.isDirectory() && !markupOf(path))
    throw new Refusal("invalid_path", `${path} is not Markdown, reStructuredText or AsciiDoc.`);
  const overlapping = others.find((other) => isWithin(other.path, path) || isWithin(path, other.path));
  if (overlapping) {
    throw new Refusal("overlapping_log", `${path} overlaps ${overlapping.path}, which is followed already.`, {
      guidance: `To change it, first run \`precedent unfollow ${overlapping.path}\`.`,
    });
  }
}

/** The lowest range that no other log has. One without numbers leaves the first to whoever can use it. */
export function offsetFor(others: FollowedLog[], hasNumbers: boolean): number {
  const taken = new Set([OWN_OFFSET, ...others.map(({ offset = 0 }) => offset)]);
  for (let offset = hasNumbers ? 0 : LOG_RANGE; offset < FIRST_HASHED; offset += LOG_RANGE)
    if (!taken.has(offset)) return offset;
  throw new Refusal("too_large", `A repository can follow ${others.length} logs at most.`);
}

/** The package of a monorepo in which a log lies. A site of documentation has a manifest too, but is none. */
export function packageOf(root: string, path: string): string | undefined {
  for (let folder = posix.dirname(path); folder !== "."; folder = posix.dirname(folder)) {
    if (DOCUMENTS.test(posix.basename(folder))) continue;
    if (readdirSync(join(root, folder)).some((name) => MANIFEST.test(name))) return folder;
  }
  const usual = PACKAGES.exec(posix.dirname(path))?.[0];
  return usual && !DOCUMENTS.test(posix.basename(usual)) ? usual : undefined;
}

/** A log's files, read before it is followed. */
export async function readingsOfLog(root: string, path: string): Promise<Reading[]> {
  const place = { root, record: join(root, RECORD_IN_REPO), logs: [{ path }] };
  const files = new SourceFiles(place);
  await files.digest();
  const members = files.list().filter(({ kind }) => kind === "adr");
  return jobsFor(members, place.logs).map((job) => readSource(job, textsIn(place)));
}
