import type { Git } from "../../lib/git.ts";
import type { Blobs } from "./blobs.ts";
import { type Commit, commitsIn, pullRequestsOf } from "./commits.ts";
import { dependencyChangesOf, isOwnManifest } from "./dependency-changes.ts";
import { type Fact, MAX_FILES, type Source } from "./finding.ts";
import { ruledOutIn, sourceOf } from "./message.ts";
import { revertIn, type Sample, sampledFilesOf, samplesOf, titleOf } from "./reverts.ts";

/** What one commit gave up. Whether that still holds depends on the commit from which one looks back. */
export interface Event extends Source {
  facts: Fact[];
  /** How many files it changed. */
  size: number;
  /** Of a revert. */
  samples?: Sample[];
  reappliedBy?: string;
}

/** Files are read for this many changes at a time, which is all that is held of the history. */
const BATCH_FILES = 150;
const COMMITS_PER_REPORT = 500;

// What is kept is cloned, since a piece of a string would keep all of its file in memory.

/** Adds the events of a range of commits to those before it. */
export async function scan(
  git: Git,
  blobs: Blobs,
  range: string[],
  events: Event[],
  report: (done: number) => void,
): Promise<void> {
  const known = events.length;
  const reverts = new Map<string, Event>();
  const noteRevert = (event: Event): void => {
    for (const fact of event.facts) if (fact.kind === "reverted") reverts.set(titleOf(fact.change), event);
  };
  events.forEach(noteRevert);

  let batch: { commit: Commit; event?: Event }[] = [];
  let wanted: (string | undefined)[] = [];
  const finishBatch = async (): Promise<void> => {
    const texts = blobs.texts(wanted);
    for (const { commit, event } of batch) {
      const facts = await dependencyChangesOf(commit, texts);
      if (event?.samples) event.samples = structuredClone(samplesOf(commit, texts));
      event?.facts.unshift(...facts);
      if (event || facts.length > 0) events.push(event ?? eventOf(commit, facts));
    }
    [batch, wanted] = [[], []];
  };

  let done = 0;
  for await (const commit of commitsIn(git, range)) {
    if (++done % COMMITS_PER_REPORT === 0) report(done);
    const earlier = reverts.get(titleOf(commit.subject));
    if (earlier) earlier.reappliedBy = commit.id;
    const revert = revertIn(commit);
    const files = commit.files.slice(0, MAX_FILES).map(({ path }) => path);
    const said = [...(revert ? [revert] : []), ...ruledOutIn(commit).map((fact) => ({ ...fact, files }))];
    const event = said.length > 0 ? { ...eventOf(commit, said), samples: revert && [] } : undefined;
    if (event) noteRevert(event);
    const manifests = commit.files.filter(({ path }) => isOwnManifest(path));
    // A commit that only adds manifests can have removed nothing.
    const read = [
      ...(manifests.some(({ before }) => before) ? manifests : []),
      ...(revert ? sampledFilesOf(commit) : []),
    ];
    if (!event && read.length === 0) continue;
    batch.push({ commit, event });
    for (const { before, after } of read) wanted.push(before, after);
    if (wanted.length >= 2 * BATCH_FILES) await finishBatch();
  }
  await finishBatch();

  const added = events.slice(known);
  if (added.length === 0) return;
  const numbers = await pullRequestsOf(git, range, new Set(added.map(({ commit }) => commit)));
  for (const event of added) event.pull_request = numbers.get(event.commit);
}

function eventOf(commit: Commit, facts: Fact[]): Event {
  return structuredClone({ ...sourceOf(commit), facts, size: commit.files.length });
}
