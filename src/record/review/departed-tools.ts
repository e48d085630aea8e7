import { EVERYDAY_STEMS } from "../../core/search/common-words.ts";
import { hasCode } from "../../lib/errors.ts";
import { Git } from "../../lib/git.ts";
import type { DecisionSummary } from "../decisions/decisions.ts";
import { keyOf, namesAdoptedIn, stemsOf } from "../decisions/options.ts";
import { dependenciesIn, isManifest } from "../dependencies/manifests.ts";
import { isSearchable } from "./file-kinds.ts";
import { packageKeys, searchTermsOf } from "./package-names.ts";
import { type RepositoryFiles, workingFiles } from "./repository-files.ts";
import { type Use, useOf, usesInAll, wholeFile } from "./uses.ts";

/** What a decision chose, and where the repository last had it. */
export interface DepartedTool {
  name: string;
  path: string;
  commit: string;
}

/** Reading every version of every manifest would take minutes. A tool that a team decided on stayed for a while. */
const [LATEST_COMMITS, SPREAD_COMMITS] = [4, 16];

const INTRODUCES = /(?:^|\b(?:use|using|adopt|introduce|choose|with|via|through|on|in|to|the))\W*$/i;

/** The decisions whose titles take up something that a manifest once declared, and that no file uses any more. */
export async function departedTools(
  decisions: DecisionSummary[],
  root: string,
): Promise<Map<DecisionSummary, DepartedTool>> {
  const chosen = decisions.map((decision) => {
    const names = namesAdoptedIn(decision.title).filter((name) => isNamedAsTool(name, decision.title));
    return { decision, keys: names.map(keyOf) };
  });
  const departed = new Map<DecisionSummary, DepartedTool>();
  if (chosen.length === 0) return departed;
  const git = new Git(root);
  const files = workingFiles(root);
  const missing = new Set(chosen.flatMap(({ keys }) => keys));
  for (const { path, text } of files.holding([], isManifest))
    for (const { key } of await declaredIn(path, text, missing)) missing.delete(key);

  const lastSeen = new Map<string, DepartedTool>();
  for (const { commit, path, text } of earlierManifests(git)) {
    for (const { key, name } of await declaredIn(path, text, missing)) {
      if (missing.delete(key) && !(await isInUse(key, name, files))) lastSeen.set(key, { name, path, commit });
    }
  }
  for (const { decision, keys } of chosen) {
    const tool = keys.map((key) => lastSeen.get(key)).find(Boolean);
    if (tool) departed.set(decision, tool);
  }
  return departed;
}

/** Many packages are called by ordinary words, such as "requests". */
function isNamedAsTool(name: string, title: string): boolean {
  const isIntroduced = INTRODUCES.test(title.slice(0, title.indexOf(name)));
  return !EVERYDAY_STEMS.has(stemsOf(name).join(" ")) && (isIntroduced || /[A-Z]/.test(name));
}

function isOurManifest(path: string): boolean {
  return isManifest(path) && isSearchable(path);
}

async function declaredIn(path: string, text: string, wanted: Set<string>): Promise<{ key: string; name: string }[]> {
  // A program such as Bash stays in use after the last line that installed it has gone.
  const declared = (await dependenciesIn(path, text))?.filter(({ ecosystem }) => ecosystem !== "system") ?? [];
  return declared.flatMap((dependency) =>
    packageKeys(useOf(dependency)).flatMap((key) => (wanted.has(key) ? { key, name: dependency.name } : [])),
  );
}

/** Each version once, the newest first. A partial clone gives those that it has. */
function* earlierManifests(git: Git): Generator<{ commit: string; path: string; text: string }> {
  const all = git.attempt(["rev-list", "--first-parent", "HEAD", "--"])?.split("\n") ?? [];
  const step = Math.ceil(all.length / SPREAD_COMMITS);
  const seen = new Set<string>();
  for (const commit of all.filter((_, at) => at < LATEST_COMMITS || at % step === 0)) {
    const listing = git.attempt(["ls-tree", "-r", "-z", commit]) ?? "";
    const blobs = [...listing.matchAll(/100\d+ blob (\w+)\t([^\0]*)/g)].flatMap(([entry, id = "", path = ""]) =>
      !seen.has(entry) && seen.add(entry) && isOurManifest(path) ? { id, path } : [],
    );
    const texts = blobsIfThere(
      git,
      blobs.map(({ id }) => id),
    );
    for (const [at, { path }] of blobs.entries()) yield { commit, path, text: texts[at]?.toString() ?? "" };
  }
}

function blobsIfThere(git: Git, ids: string[]): Buffer[] {
  try {
    return git.blobs(ids);
  } catch (error) {
    if (hasCode(error, "partial_clone") || hasCode(error, "git_failed")) return [];
    throw error;
  }
}

/** It may live on outside the manifests: in a pipeline, a chart's values or an import. */
async function isInUse(key: string, name: string, files: RepositoryFiles): Promise<boolean> {
  const terms = searchTermsOf(key, name);
  for (const { path, text } of files.holding(terms, () => true)) {
    const uses = (await usesInAll(path, wholeFile(text))).filter(({ kind }) => kind !== "code");
    const isIt = (use: Use): boolean =>
      packageKeys(use).includes(key) || use.name.split(/\W+/).some((piece) => keyOf(piece).startsWith(key));
    if (uses.some(isIt)) return true;
  }
  return false;
}
