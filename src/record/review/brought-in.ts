import { relative, resolve, sep } from "node:path";
import { normalized } from "../../lib/text-file.ts";
import { FilePatterns, type Repository } from "../decisions/governing.ts";
import { nearnessOf, placesOf } from "../decisions/packages.ts";
import { isManifest, mayDeclare } from "../dependencies/manifests.ts";
import { mayBringIn } from "../dependencies/may-bring-in.ts";
import { isSearchable, saysItIsGenerated, searchedText } from "./file-kinds.ts";
import { type Certainty, Rejections } from "./rejections.ts";
import type { RepositoryFiles } from "./repository-files.ts";
import type { Rejection, Rules } from "./rulings.ts";
import { syntaxOf } from "./syntax.ts";
import { linesOf, type Revision, type Use, useOf, usesIn, usesInAll, wholeFile } from "./uses.ts";

/** What is about to be done. Paths are absolute, or start from the project's folder. */
export interface Act {
  command?: string;
  /** Whole texts. A new file has no `before`, and a removed one no `after`. */
  files?: { path: string; before?: string; after?: string }[];
  /** Names known to be in use, such as those of a plan. */
  uses?: Use[];
}

export interface Place {
  repository: Repository;
  /** Where a command starts. By default the project's folder. */
  cwd?: string;
  /** What the repository already uses is read from these. By default the checkout's, if there is one. */
  files?: RepositoryFiles;
}

export interface Hit {
  /** `decision-042`, or a convention's id. */
  id: string;
  title: string;
  rule?: string;
  alternative: string;
  reason: string;
  /** Empty for what a command installs. */
  path: string;
  line: number;
  kind: Use["kind"];
  /** The package or identifier on that line. */
  matched: string;
  certainty: Certainty;
}

interface Candidate {
  rejection: Rejection;
  use: Use;
  path: string;
  certainty: Certainty;
}

/** With so many other files that use it, one more is doubtful. */
const SEVERAL = 3;

/** The rejected options that an act would bring in, the sure ones first. */
export async function rejectedIn(rules: Rules, { command, files = [], uses = [] }: Act, place: Place): Promise<Hit[]> {
  const root = typeof place.repository === "object" ? place.repository.root : undefined;
  const within = (path: string): string => (root ? relative(root, resolve(root, path)).replaceAll(sep, "/") : path);
  const revisions = files.map(({ path, before, after }) => ({
    path,
    before: wholeFile(before),
    after: wholeFile(after),
  }));
  const installed: Use[] = [];
  if (command && mayBringIn(command) && new Rejections(rules, place.repository).mayBeNamedIn(command)) {
    const [{ commandsIn }, { packagesOf }] = await Promise.all([
      import("../dependencies/shell.ts"),
      import("../dependencies/installs.ts"),
    ]);
    for (const one of commandsIn(normalized(command))) {
      installed.push(...packagesOf(one).map(useOf));
      if (!one.writes) continue;
      const path = root ? resolve(place.cwd ?? root, one.writes.path) : one.writes.path;
      const before = wholeFile(root && isSearchable(within(path)) ? searchedText(path) : undefined);
      const firstLine = one.writes.appends ? (before[0]?.lines.length ?? 1) : 1;
      revisions.push({ path, before, after: [{ lines: one.writes.text.split("\n"), firstLine }] });
    }
  }
  const ours = revisions
    .map((one) => ({ ...one, path: within(one.path) }))
    .filter(({ path }) => !path.startsWith("../"));
  const hits = await rejectedInRevisions(rules, ours, place, [...uses, ...installed], command);
  return hits.sort((a, b) => Number(b.certainty === "sure") - Number(a.certainty === "sure"));
}

/** One hit for each rejected thing that a file, or the command, uses now and the repository did not use before. */
export async function rejectedInRevisions(
  rules: Rules,
  all: Revision[],
  place: Place,
  direct: Use[] = [],
  command = "",
): Promise<Hit[]> {
  const revisions = all.filter(({ path }) => isSearchable(path));
  if (revisions.length === 0 && direct.length === 0) return [];
  const rejections = new Rejections(rules, place.repository);
  if (rejections.isEmpty) return [];
  const patterns = new FilePatterns(place.repository);
  const checkout = typeof place.repository === "object" ? place.repository : undefined;
  const here = placesOf(checkout && { root: checkout.root, cwd: place.cwd ?? checkout.root });
  const candidates: Candidate[] = [];
  const weigh = async (use: Use, path: string, line: string): Promise<Candidate[]> => {
    const found: Candidate[] = [];
    for (const match of rejections.namedBy(use)) {
      const isGoverned = path !== "" && (await patterns.governed(match.rejection.ruling.files, [path])).length > 0;
      const folder = isGoverned ? undefined : match.rejection.ruling.package;
      const nearness = path === "" && folder && line.includes(folder) ? 1 : nearnessOf(folder, path ? [path] : here);
      if (nearness < 0) continue;
      const certainty = rejections.certaintyOf(match, use, { text: `${path} ${line}`, isGoverned });
      // A command at a monorepo's root may be meant for any package.
      if (certainty)
        found.push({
          rejection: match.rejection,
          use,
          path,
          certainty: folder && nearness === 0 ? "doubtful" : certainty,
        });
    }
    return found;
  };
  const isNamed = (use: Use): boolean => rejections.namedBy(use).length > 0;

  for (const use of direct) candidates.push(...(await weigh(use, "", command || use.name)));
  for (const { path, before, after } of revisions) {
    const old = new Set(linesOf(before));
    const added = linesOf(after).filter((line) => !old.has(line));
    if (added.length === 0 || (after[0]?.firstLine === 1 && saysItIsGenerated(after[0].lines.slice(0, 5)))) continue;
    const needsParser = isManifest(path) || (mayDeclare(path) && syntaxOf(path)?.isConfig);
    if (needsParser && !rejections.mayBeNamedIn(added.join("\n"))) continue;
    const found: Candidate[] = [];
    for (const passage of after) {
      for (const use of (await usesIn(path, passage)).filter(isNamed))
        found.push(...(await weigh(use, path, passage.lines[use.line - passage.firstLine] ?? "")));
    }
    if (found.length === 0) continue;
    const earlier = await usesInAll(path, before);
    // An identifier that only resembles a rejected name does not excuse the import that follows it.
    const wasUsed = ({ rejection, use }: Candidate): boolean =>
      earlier.some(
        (one) =>
          (one.kind !== "code" || use.kind === "code" || rejection.symbol !== undefined) &&
          rejections.namedBy(one).some((match) => match.rejection.alternative === rejection.alternative),
      );
    candidates.push(...found.filter((one) => !wasUsed(one)));
  }
  return settled(onePerRuling(candidates), rejections, revisions, place);
}

/** A decision often names one thing twice: as an alternative, and among what to avoid. */
function onePerRuling(candidates: Candidate[]): Candidate[] {
  const seen = new Set<string>();
  return [...candidates.filter(isSure), ...candidates.filter((one) => !isSure(one))].filter(
    ({ rejection, use, path }) => {
      const keys = [rejection.alternative.name, `=${rejection.key}`, `:${use.name}`].map(
        (what) => `${path}\0${rejection.ruling.id}\0${what}`,
      );
      const isFirst = !keys.some((key) => seen.has(key));
      for (const key of keys) seen.add(key);
      return isFirst;
    },
  );
}

function isSure({ certainty }: Candidate): boolean {
  return certainty === "sure";
}

/** Leaves out what only moved, is being upgraded, or is in use everywhere. */
async function settled(
  candidates: Candidate[],
  rejections: Rejections,
  revisions: Revision[],
  place: Place,
): Promise<Hit[]> {
  if (candidates.length === 0) return [];
  const { repository } = place;
  const [{ workingFiles }, { EarlierUses, EVERYWHERE }] = await Promise.all([
    import("./repository-files.ts"),
    import("./earlier-uses.ts"),
  ]);
  const root = typeof repository === "object" && repository.git ? repository.root : undefined;
  const earlier = new EarlierUses(rejections, revisions, place.files ?? (root ? workingFiles(root) : undefined));
  const hits: Hit[] = [];
  for (const { rejection, use, path, certainty } of candidates) {
    const { count, isDeclared, hasMoved } = await earlier.of(rejection, use, path);
    if (hasMoved || count >= EVERYWHERE || (isDeclared && path === "" && use.ecosystem)) continue;
    const isEstablished = isDeclared || count >= (rejection.scope === "whole" ? SEVERAL : 1);
    const { ruling, alternative } = rejection;
    hits.push({
      id: ruling.id,
      title: ruling.title,
      rule: ruling.rule,
      alternative: alternative.name,
      reason: alternative.reason,
      path,
      line: use.line,
      kind: use.kind,
      matched: use.name,
      certainty: isEstablished ? "doubtful" : certainty,
    });
  }
  return hits;
}
