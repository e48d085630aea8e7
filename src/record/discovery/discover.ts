import { existsSync, readFileSync } from "node:fs";
import { join, posix } from "node:path";
import type { Progress } from "../../core/search/collection.ts";
import { Git } from "../../lib/git.ts";
import type { GitCheckout } from "../../lib/git-checkout.ts";
import { Blobs } from "./blobs.ts";
import { type ChangedFile, filesBetween } from "./commits.ts";
import { declaredBy, isOwnManifest, keyOf } from "./dependency-changes.ts";
import { findingsOf, type Manifests } from "./findings.ts";
import { stateOf } from "./reverts.ts";
import { saveIndexFile } from "./save-index.ts";
import { type Event, scan } from "./scan.ts";
import { type Discovered, readIndexFile } from "./stored-findings.ts";

/** All that is kept of the history up to `head`. */
interface HistoryIndex {
  head?: string;
  commits: number;
  /** Where a shallow clone's history ends, which changes when it is deepened. */
  shallow: string;
  isPartial: boolean;
  events: Event[];
  manifests: Manifests;
}

const BLOBS_AT_ONCE = 200;

/** Brings the index to `head`, reading only the commits that it has not seen, and returns what holds there. */
export async function discoverAt(
  checkout: GitCheckout,
  folder: string,
  head: string,
  progress?: Progress,
): Promise<Discovered> {
  const git = new Git(checkout.root);
  const shallowFile = join(checkout.commonFolder, "shallow");
  const shallow = existsSync(shallowFile) ? readFileSync(shallowFile, "utf8") : "";
  const isPartial = /^\s*(?:promisor\s*=\s*true|partialclone\s*=)/im.test(
    readFileSync(join(checkout.commonFolder, "config"), "utf8"),
  );
  const empty: HistoryIndex = { commits: 0, shallow, isPartial, events: [], manifests: {} };
  const stored = readIndexFile<HistoryIndex>(join(folder, "history.json"));
  const isUsable = stored?.shallow === shallow && stored.isPartial === isPartial;
  // Git may have collected the commits of a history that was rewritten.
  const moves = isUsable ? git.attempt(["rev-list", "--left-right", `${stored.head}...${head}`]) : undefined;
  const index = stored && moves !== undefined ? stored : empty;

  const left = new Set(moves?.match(/(?<=^<)\w+/gm));
  index.events = index.events.filter(({ commit }) => !left.has(commit));
  for (const event of index.events) if (left.has(event.reappliedBy ?? "")) event.reappliedBy = undefined;
  const total =
    moves === undefined ? Number(git.text(["rev-list", "--count", head])) : (moves.match(/^>/gm)?.length ?? 0);
  const blobs = new Blobs(git, isPartial);
  const range = [head, ...(index.head ? [`^${index.head}`] : [])];
  const [changed] = await Promise.all([
    filesBetween(git, index.head, head),
    scan(git, blobs, range, index.events, (done) => progress?.("Reading history", done, total)),
  ]);
  await readManifests(index.manifests, changed, blobs);
  await recheckReverts(git, index, head, changed, blobs);

  const commits = index.commits - left.size + total;
  const incomplete = shallow ? "shallow" : isPartial ? "partial" : undefined;
  const revertedFiles = index.events.flatMap(({ samples = [] }) => samples.map(({ path }) => path));
  const discovered: Discovered = {
    head,
    commits,
    revertedFiles,
    findings: findingsOf(index.events, index.manifests),
    incomplete,
  };
  saveIndexFile(folder, "history.json", { ...index, head, commits });
  saveIndexFile(folder, "findings.json", discovered);
  return discovered;
}

async function readManifests(manifests: Manifests, changed: ChangedFile[], blobs: Blobs): Promise<void> {
  await withTexts(
    changed.filter(({ path }) => isOwnManifest(path)),
    blobs,
    async ({ path }, text) => {
      if (text === undefined) return void delete manifests[path];
      // While a file is broken, it still declares what it did.
      const dependencies = await declaredBy(path, text);
      if (dependencies) manifests[path] = dependencies.map((one) => [keyOf(one), one.version ?? ""]);
    },
  );
}

/** Looks for the lines of each new revert, and of each whose files have changed, where those files are now. */
async function recheckReverts(
  git: Git,
  index: HistoryIndex,
  head: string,
  changed: ChangedFile[],
  blobs: Blobs,
): Promise<void> {
  const samples = index.events.flatMap((event) => event.samples ?? []);
  const changedPaths = new Set(changed.map(({ path }) => path));
  const due = samples.filter(({ path, state }) => !state || changedPaths.has(path));
  if (due.length === 0) return;
  const all = index.head ? await filesBetween(git, undefined, head) : changed;
  const byPath = new Map(all.map(({ path, after }) => [path, after]));
  const byName = new Map<string, string | undefined>();
  for (const { path } of all) byName.set(posix.basename(path), byName.has(posix.basename(path)) ? undefined : path);
  for (const sample of due)
    if (!byPath.has(sample.path)) sample.path = byName.get(posix.basename(sample.path)) ?? sample.path;
  const files = due.map((sample) => ({ sample, after: byPath.get(sample.path) }));
  await withTexts(files, blobs, ({ sample }, text) => {
    sample.state = stateOf(sample, text);
  });
}

async function withTexts<File extends { after?: string }>(
  files: File[],
  blobs: Blobs,
  use: (file: File, text: string | undefined) => unknown,
): Promise<void> {
  for (let start = 0; start < files.length; start += BLOBS_AT_ONCE) {
    const some = files.slice(start, start + BLOBS_AT_ONCE);
    const texts = blobs.texts(some.map(({ after }) => after));
    for (const file of some) await use(file, file.after && texts.get(file.after));
  }
}
