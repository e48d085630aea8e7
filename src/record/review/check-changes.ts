import { RECORD_IN_REPO } from "../../core/projects/pointer.ts";
import { oneLine } from "../../lib/text.ts";
import { type Coverage, coverageOf } from "../decisions/coverage.ts";
import type { Decisions } from "../decisions/decisions.ts";
import { type Governed, governingAmong, governingDecisions } from "../decisions/governing.ts";
import { TRIGGERS_FOLDER } from "../logs/follow/sources.ts";
import type { Convention, Summary } from "../memories/entry.ts";
import { type Hit, type Place, rejectedInRevisions } from "./brought-in.ts";
import type { DiffLine, FileChange } from "./diff.ts";
import type { Certainty } from "./rejections.ts";
import type { Repeat } from "./repeats.ts";
import { idOf, type Rules } from "./rulings.ts";
import type { Passage, Revision } from "./uses.ts";

export type RejectedFinding = Omit<Hit, "certainty">;

export interface GoverningFinding extends Pick<Hit, "id" | "title"> {
  rationale_preview: string;
  /** The first few. `line` is the first that changed. */
  files: (Governed & { line: number })[];
  file_count: number;
}

/** Its paths start from the top of the git working tree, as a diff's do. */
export interface DiffReport {
  files_changed: number;
  rejected: RejectedFinding[];
  /** What may be a rejected alternative, or the same thing doing another job. */
  doubtful: RejectedFinding[];
  governing: GoverningFinding[];
  /** What git's history shows was taken out or rolled back before. It binds nobody. */
  history?: Repeat[];
  /** How many decisions are in force, and how many of them could have objected. */
  coverage?: Pick<Coverage, "decisions" | "checkable">;
}

export interface Whereabouts extends Place {
  /** The project's folder within the git working tree, ending in a slash, or empty if it is the whole tree. */
  prefix: string;
}

const MAX_FILES_PER_DECISION = 20;
const MAX_PREVIEW = 300;

/** Checks changes against decisions. */
export async function checkChanges(
  decisions: Rules["decisions"] & Partial<Pick<Decisions, "count">>,
  all: FileChange[],
  { prefix, ...place }: Whereabouts,
  conventions: Summary<Convention>[] = [],
): Promise<DiffReport> {
  const { repository } = place;
  const isOurs = (path: string): boolean =>
    path.startsWith(prefix) && ![RECORD_IN_REPO, TRIGGERS_FOLDER].some((ours) => path.startsWith(`${prefix}${ours}/`));
  const byPath = new Map<string, FileChange>();
  for (const change of all) {
    for (const path of [change.renamedFrom ?? [], change.path].flat())
      if (isOurs(path)) byPath.set(path.slice(prefix.length), change);
  }
  const paths = [...byPath.keys()];
  const added = [...byPath].flatMap(([path, change]) => (change.isNew && change.path === prefix + path ? path : []));
  const governing = await governingDecisions(decisions, paths, repository, added);
  const findings = [
    ...governing.map(({ decision, files }) => ({
      id: idOf(decision),
      title: decision.title,
      rationale_preview: decision.triggers.rule ?? decision.lede,
      files,
    })),
    ...(await governingAmong(conventions, paths, repository, added)).map(({ item, files }) => ({
      id: item.id,
      title: item.title,
      rationale_preview: item.triggers.rule ?? oneLine(item.content, MAX_PREVIEW),
      files,
    })),
  ];
  const { decisions: inForce, checkable } = coverageOf({
    count: (label) => decisions.count?.(label) ?? decisions.find(label).length,
  });
  const revisions = all.filter(({ path }) => isOurs(path)).map((change) => revisionOf(change, prefix));
  const hits = await rejectedInRevisions({ decisions, conventions }, revisions, place);
  const hitsThatAre = (wanted: Certainty): RejectedFinding[] =>
    hits.flatMap(({ certainty, ...hit }) => (certainty === wanted ? { ...hit, path: prefix + hit.path } : []));

  return {
    files_changed: all.filter(({ path, renamedFrom }) => path.startsWith(prefix) || renamedFrom?.startsWith(prefix))
      .length,
    rejected: hitsThatAre("sure"),
    doubtful: hitsThatAre("doubtful"),
    governing: findings.map(({ files, ...finding }) => ({
      ...finding,
      files: files.slice(0, MAX_FILES_PER_DECISION).map(({ path, pattern }) => ({
        path: prefix + path,
        pattern,
        line: Math.max(1, byPath.get(path)?.hunks[0]?.find(({ sign }) => sign !== " ")?.number ?? 1),
      })),
      file_count: files.length,
    })),
    coverage: { decisions: inForce, checkable },
  };
}

export function revisionOf({ path, renamedFrom, hunks }: FileChange, prefix: string): Revision {
  const without = (sign: DiffLine["sign"]): Passage[] =>
    hunks.map((hunk) => ({
      lines: hunk.flatMap((line) => (line.sign === sign ? [] : line.text)),
      firstLine: Math.max(1, hunk[0]?.number ?? 1),
    }));
  return {
    path: path.slice(prefix.length),
    renamedFrom: renamedFrom?.slice(prefix.length),
    before: without("+"),
    after: without("-"),
  };
}
