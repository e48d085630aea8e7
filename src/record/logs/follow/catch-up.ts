import { join } from "node:path";
import { linkOnTheWay } from "../../../core/projects/pointer.ts";
import type { Progress } from "../../../core/search/collection.ts";
import { UNSETTLED } from "../../../core/store/sweep.ts";
import { isUnsettled } from "../../../lib/file-stamp.ts";
import { lstatIfThere } from "../../../lib/stat.ts";
import { readTextFile } from "../../../lib/text-file.ts";
import { arrivalOrderIn } from "./arrival-order.ts";
import { entriesOf } from "./entries.ts";
import type { BrokenEntry } from "./entry.ts";
import type { EntryTable } from "./entry-table.ts";
import { jobsFor, type Reading, readSource, type TextOf } from "./readings.ts";
import type { FollowedPlace, Stamped } from "./source-files.ts";
import { keyOf, type Source } from "./sources.ts";

// Each batch is kept, so a hook that gives up at its deadline still leaves less to do.
const BATCH_SIZE = 250;

/** Reads the files that have changed, and settles every decision's id and links again. */
export function catchUp(
  place: FollowedPlace,
  files: Stamped[],
  table: EntryTable,
  state: string,
  progress?: Progress,
): void {
  const { root, logs } = place;
  const known = table.readings();
  const jobs = jobsFor(files, logs);
  const batch: Parameters<EntryTable["keepReadings"]>[0] = [];
  let isSettled = true;
  const readings = jobs.map((job, at): Reading => {
    const { source, sidecar, setting } = job;
    const key = `${keyOf(source)} ${setting}`;
    const stamp = source.stamp + (sidecar?.stamp ?? 0);
    const kept = known.get(key);
    known.delete(key);
    if (kept?.stamp === stamp) return JSON.parse(kept.reading);

    const mayChangeUnseen = [source, sidecar].some((one) => one && wasJustSaved(fileOf(place, one)));
    isSettled &&= !mayChangeUnseen;
    const reading = JSON.stringify(readSource(job, textsIn(place)));
    if (batch.push({ key, stamp: mayChangeUnseen ? UNSETTLED : stamp, reading }) === BATCH_SIZE) {
      table.keepReadings(batch.splice(0));
      progress?.("Reading ADRs", at + 1, jobs.length);
    }
    return JSON.parse(reading);
  });
  table.keepReadings(batch, known.keys());

  const arrivals = arrivalOrderIn(
    root,
    logs.map(({ path }) => path),
  );
  const entries = [...absentLogs(place), ...entriesOf(readings, logs, arrivals)];
  table.replaceEntries(isSettled ? state : "", entries);
}

/** To say nothing of one would be to say that it holds no decisions. */
function absentLogs({ root, logs }: FollowedPlace): BrokenEntry[] {
  return logs.flatMap(({ path }) => {
    const link = linkOnTheWay(root, path);
    if (link) return { path, problem: `It is followed, but ${link} is a symbolic link.` };
    const problem =
      "It is followed, but this checkout does not have it. If it has moved, unfollow it and follow it there.";
    return lstatIfThere(join(root, path)) ? [] : { path, problem };
  });
}

export function textsIn(place: FollowedPlace): TextOf {
  return (source) => readTextFile(fileOf(place, source), source.path);
}

/** Every file as the last `catchUp` read it. */
export function storedReadings(table: EntryTable): Reading[] {
  return Array.from(table.readings().values(), ({ reading }) => JSON.parse(reading));
}

function fileOf({ root, record }: FollowedPlace, { kind, path }: Source): string {
  return join(kind === "own" ? record : root, path);
}

function wasJustSaved(file: string): boolean {
  const stats = lstatIfThere(file);
  return stats !== undefined && isUnsettled(stats);
}
