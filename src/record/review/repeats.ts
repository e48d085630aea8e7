import { normalized } from "../../lib/text-file.ts";
import { isManifest } from "../dependencies/manifests.ts";
import { mayBringIn } from "../dependencies/may-bring-in.ts";
import type { Finding } from "../discovery/finding.ts";
import { type Brought, mayBeRepeatedIn, repeats } from "../discovery/matching.ts";
import { chartIn } from "../discovery/names.ts";
import { linesOf, type Passage, type Revision, usesInAll } from "./uses.ts";

/** A change does again what history shows was undone. `path` is empty for a command. */
export type Repeat = Finding & { path: string; line: number };

/** The removed packages that a command or a change of manifests brings back, and the rolled-back upgrades that it repeats. */
export async function repeatsIn(findings: Finding[], revisions: Revision[], command = ""): Promise<Repeat[]> {
  const found = new Map<string, Repeat>();
  const note = (path: string, now: (Brought & { line: number })[], earlier: Brought[]): void => {
    for (const finding of findings) {
      const use = found.has(finding.id) ? undefined : now.find((one) => repeats(one, finding));
      if (use && !earlier.some((one) => repeats(one, finding)))
        found.set(finding.id, { ...finding, path, line: use.line });
    }
  };
  if (mayBringIn(command) && mayBeRepeatedIn(command, findings))
    note("", (await import("../dependencies/installs.ts")).installedBy(normalized(command)), []);
  for (const { path, before, after } of manifestsAmong(revisions)) {
    const old = new Set(linesOf(before));
    if (
      !mayBeRepeatedIn(
        linesOf(after)
          .filter((line) => !old.has(line))
          .join("\n"),
        findings,
      )
    )
      continue;
    const [now, earlier] = [await usesInAll(path, after), await usesInAll(path, before)];
    const chartOf = (passages: Passage[]) => chartIn(path, linesOf(passages).join("\n"));
    note(path, [...now.filter(({ kind }) => kind !== "code"), ...chartOf(after)], [...earlier, ...chartOf(before)]);
  }
  return [...found.values()];
}

export function manifestsAmong(revisions: Revision[]): Revision[] {
  return revisions.filter(({ path, after }) => after.length > 0 && isManifest(path));
}
