import { RECORD_IN_REPO } from "../../core/projects/pointer.ts";
import { oneLine } from "../../lib/text.ts";
import { type Coverage, coverageOf } from "../decisions/coverage.ts";
import { padded } from "../decisions/decision.ts";
import { type DecisionSummary, type Decisions, LABELS } from "../decisions/decisions.ts";
import {
  FilePatterns,
  type Governed,
  governingAmong,
  governingDecisions,
  type Repository,
} from "../decisions/governing.ts";
import type { Convention, Summary } from "../memories/entry.ts";
import type { DiffLine, FileChange } from "./diff.ts";
import { isSearchable, saysItIsGenerated } from "./file-kinds.ts";
import { type Rejection, Rejections } from "./rejections.ts";
import { type Use, usesIn } from "./uses.ts";

interface Cited {
  /** `decision-042`, or a convention's id. */
  id: string;
  title: string;
}

export interface RejectedFinding extends Cited {
  alternative: string;
  reason: string;
  path: string;
  line: number;
  kind: Use["kind"];
  /** The package or identifier on that line. */
  matched: string;
}

export interface GoverningFinding extends Cited {
  rationale_preview: string;
  /** The first few. `line` is the first that changed. */
  files: (Governed & { line: number })[];
  file_count: number;
}

/** Its paths start from the top of the git working tree, as a diff's do. */
export interface DiffReport {
  files_changed: number;
  rejected: RejectedFinding[];
  governing: GoverningFinding[];
  /** How many decisions are in force, and how many of them could have objected. */
  coverage?: Pick<Coverage, "decisions" | "checkable">;
}

export interface Whereabouts {
  repository: Repository;
  /** The project's folder within the git working tree, ending in a slash, or empty if it is the whole tree. */
  prefix: string;
}

/** Decisions that were not read from a collection have nowhere to remember anything. */
type Checked = Pick<Decisions, "find"> & Partial<Pick<Decisions, "remember" | "count">>;

const MAX_FILES_PER_DECISION = 20;
const MAX_PREVIEW = 300;

/** Checks changes against decisions. It touches neither git nor the disk. */
export async function checkChanges(
  decisions: Checked,
  all: FileChange[],
  { repository, prefix }: Whereabouts,
  conventions: Summary<Convention>[] = [],
): Promise<DiffReport> {
  const isOurs = (path: string): boolean => path.startsWith(prefix) && !path.startsWith(`${prefix}${RECORD_IN_REPO}/`);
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
      ...cited(decision),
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
  const governed = new Map(
    governing.map(({ decision, files }) => [decision.path, new Set(files.map(({ path }) => prefix + path))]),
  );

  const searchable = all.filter(({ path }) => isOurs(path) && isSearchable(path.slice(prefix.length)));
  const rejections = searchable.length > 0 ? rejectionsIn(decisions, repository) : new Rejections([]);
  const removed = new Set(
    searchable.flatMap(({ hunks }) => hunks.flat().flatMap(({ sign, text }) => (sign === "-" ? text.trim() : []))),
  );
  const isGoverned = (decision: DecisionSummary, path: string): boolean =>
    governed.get(decision.path)?.has(path) ?? false;

  return {
    files_changed: all.filter(({ path, renamedFrom }) => path.startsWith(prefix) || renamedFrom?.startsWith(prefix))
      .length,
    rejected: rejections.isEmpty
      ? []
      : searchable.flatMap((change) => broughtIn(change, rejections, removed, isGoverned)),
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

/** Reading every alternative costs far more than checking a diff, so a server does it once for each change to them. */
function rejectionsIn(decisions: Checked, repository: Repository): Rejections {
  const remember = <Value>(key: string, derive: () => Value): Value => decisions.remember?.(key, derive) ?? derive();
  const foreignTo = (place: Repository, among: DecisionSummary[]): DecisionSummary[] => {
    const patterns = new FilePatterns(place);
    return among.filter(({ files }) => files.length > 0 && patterns.own(files).length === 0);
  };
  const active = remember("active, to check diffs", () => decisions.find(LABELS.status("active")));
  const bound = remember("bound to repositories", () => foreignTo(undefined, active));
  const foreign = new Set(foreignTo(repository, bound));
  const key = `rejections without ${[...foreign].map(({ path }) => path)}`;
  return remember(key, () => new Rejections(active.filter((decision) => !foreign.has(decision))));
}

/** One finding for each rejected thing that a file uses now and did not use before. A line that only moved is none. */
function broughtIn(
  { path, hunks }: FileChange,
  rejections: Rejections,
  removed: Set<string>,
  isGoverned: (decision: DecisionSummary, path: string) => boolean,
): RejectedFinding[] {
  const top = hunks[0]?.slice(0, 10).filter(({ sign, number }) => sign !== "-" && number <= 5) ?? [];
  if (saysItIsGenerated(top.map(({ text }) => text))) return [];
  const hitsWithout = (sign: DiffLine["sign"]): { rejection: Rejection; use: Use; line: DiffLine }[] =>
    hunks.flatMap((hunk) => {
      const lines = hunk.filter((line) => line.sign !== sign);
      return usesIn(
        path,
        lines.map(({ text }) => text),
      ).flatMap((use) => {
        const line = lines[use.line] as DiffLine;
        const where = {
          text: `${path} ${line.text}`,
          isGovernedBy: (decision: DecisionSummary) => isGoverned(decision, path),
        };
        return rejections
          .namedBy(use)
          .flatMap((rejection) => (rejections.applies(rejection, use, where) ? { rejection, use, line } : []));
      });
    });

  const added = hitsWithout("-").filter(({ line }) => line.sign === "+" && !removed.has(line.text.trim()));
  if (added.length === 0) return [];
  const before = new Set(hitsWithout("+").map(({ rejection }) => rejection));
  const reported = new Set<object>();
  return added.flatMap(({ rejection, use, line }) => {
    const { decision, alternative } = rejection;
    if (before.has(rejection) || reported.has(alternative)) return [];
    reported.add(alternative);
    return {
      ...cited(decision),
      alternative: alternative.name,
      reason: alternative.reason,
      path,
      line: line.number,
      kind: use.kind,
      matched: use.name,
    };
  });
}

function cited({ number, title }: DecisionSummary): Cited {
  return { id: `decision-${padded(number)}`, title };
}
