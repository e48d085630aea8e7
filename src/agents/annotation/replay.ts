import type { Checkout } from "../../core/projects/checkout.ts";
import { bestOf } from "../../core/search/excerpt.ts";
import type { ToolContext } from "../../core/tools/context.ts";
import { quoteLine } from "../../core/tools/quote.ts";
import type { Commit } from "../../lib/git-commits.ts";
import { plural } from "../../lib/text.ts";
import { labelOf } from "../../record/decisions/decision.ts";
import { pushedFor } from "../hooks/prompt-hits.ts";
import { MAX_PATH_SHARE, PathTrial, type PathTrigger } from "./path-trial.ts";
import { type Subject, subjectsIn } from "./subjects.ts";

/** Few rules bear on more than one piece of work in twenty. A path is better evidence than words, so it may go higher. */
const MAX_SHARE = 0.05;
/** Fewer than so many may be chance, or one piece of work. */
const MIN_COMMITS = 5;
const EXAMPLES = 2;

interface Trigger {
  id: string;
  /** `text` is the decision's own words. */
  field: "applies_when" | "avoid" | "text" | PathTrigger["field"];
  value: string;
}

type Frequent = Trigger & { commits: number; examples: string[] };

export interface Replay {
  commits: number;
  /** How many decisions and conventions are in force, and how many of those have a path or a request. */
  in_force: number;
  with_triggers: number;
  /** How many of the commits would have drawn a hit by their message, and by their files. */
  fired: { message: number; files: number };
  too_often: Frequent[];
  /** Paths that only a person can judge: a folder of vendored code is rightly among them. */
  often: Frequent[];
  unmatched: Trigger[];
}

/** Takes each commit's message for a prompt and its files for edits, and finds the triggers that are too wide or dead. */
export async function replay(context: ToolContext, checkout: Checkout, commits: Commit[]): Promise<Replay> {
  const subjects = await subjectsIn(context);
  const byMessage = await firedByMessages(context, subjects, commits);
  const trial = new PathTrial(checkout, commits);
  const [byFiles, unmatched]: [Firing[], Trigger[]] = [[], []];
  for (const { id, triggers } of subjects) {
    byFiles.push(...(await trial.firings(triggers)).map((firing) => ({ id, ...firing })));
    unmatched.push(...(await trial.unmatched(triggers)).map((path) => ({ id, ...path })));
  }
  const above = (share: number, firings: Firing[]): Firing[] =>
    firings.filter(({ on }) => on.length >= MIN_COMMITS && on.length > commits.length * share);
  const tooWide = above(MAX_PATH_SHARE, byFiles);
  const countOf = (firings: Firing[]): number => new Set(firings.flatMap(({ on }) => on)).size;
  return {
    commits: commits.length,
    in_force: subjects.length,
    with_triggers: subjects.filter(({ triggers: one }) => one.applies_when ?? one.files_affected ?? one.files_added)
      .length,
    fired: { message: countOf(byMessage), files: countOf(byFiles) },
    too_often: counted([...above(MAX_SHARE, byMessage), ...tooWide]),
    often: counted(above(MAX_SHARE, byFiles).filter((firing) => !tooWide.includes(firing))),
    unmatched,
  };
}

function counted(firings: Firing[]): Frequent[] {
  return firings
    .toSorted((a, b) => b.on.length - a.on.length)
    .map(({ on, ...trigger }) => ({
      ...trigger,
      commits: on.length,
      examples: on.slice(0, EXAMPLES).map(({ hash, message }) => `${hash.slice(0, 7)} ${message.split("\n", 1)[0]}`),
    }));
}

interface Firing extends Trigger {
  on: Commit[];
}

/** A decision is matched as a whole, so its hits are counted together, and put down to the trigger that explains most. */
async function firedByMessages(context: ToolContext, subjects: Subject[], commits: Commit[]): Promise<Firing[]> {
  const hitsById = new Map(subjects.map(({ id }) => [id, [] as { commit: Commit; words: string[] }[]]));
  const limit = (await context.settings()).get("hooks.prompt_hits");
  for (const commit of commits) {
    const { decisions, conventions } = await pushedFor(context, commit.message, limit);
    for (const { decision, words } of decisions) hitsById.get(labelOf(decision.number))?.push({ commit, words });
    for (const { id, matched_words: words } of conventions) hitsById.get(id)?.push({ commit, words });
  }

  return subjects.map(({ id, title, triggers: { applies_when = [], avoid = [] } }) => {
    const hits = hitsById.get(id) ?? [];
    const suspects: Trigger[] = [
      { id, field: "text", value: title },
      ...applies_when.map((value) => ({ id, field: "applies_when" as const, value })),
      ...avoid.map((value) => ({ id, field: "avoid" as const, value })),
    ];
    const values = suspects.map(({ value }) => value);
    const blamed = hits.map(({ words }) => Math.max(0, bestOf(values, words)));
    const counts = suspects.map((_, index) => blamed.filter((one) => one === index).length);
    return { ...(suspects[counts.indexOf(Math.max(...counts))] as Trigger), on: hits.map(({ commit }) => commit) };
  });
}

/** A glob for new files may rightly match none yet, and a decision's own words are no trigger to mend. */
export function needsMending({ too_often, unmatched }: Replay): boolean {
  return too_often.some(({ field }) => field !== "text") || unmatched.some(({ field }) => field === "files_affected");
}

export function replayText(replayed: Replay): string {
  const { commits, in_force, with_triggers, fired, too_often, often, unmatched } = replayed;
  const named = ({ id, field, value }: Trigger): string => `  ${id} ${field} ${quoteLine(value, 200)}`;
  const withExamples = (one: Frequent): string[] => [
    `${named(one)}: ${one.commits} of ${commits}`,
    ...one.examples.map((example) => `      ${quoteLine(example, 90)}`),
  ];
  const section = (heading: string, lines: string[]): string[] => (lines.length > 0 ? ["", heading, ...lines] : []);
  const isClean = too_often.length + unmatched.length === 0;
  return [
    `Replayed ${plural(commits, "commit")}: ${fired.message} drew a hit by their message, and ${fired.files} by their files.`,
    `${with_triggers} of ${in_force} decisions and conventions have requests or paths as triggers.`,
    ...section("These fired too often:", too_often.flatMap(withExamples)),
    ...section("These fired often. Keep each if its rule bears on commits like these:", often.flatMap(withExamples)),
    ...section(
      "These paths match no file in this repository:",
      unmatched.map(
        (one) => named(one) + (one.field === "files_added" ? " (right if none is meant to exist yet)" : ""),
      ),
    ),
    ...(isClean && with_triggers > 0 && commits >= MIN_COMMITS
      ? [`${often.length > 0 ? "\n" : ""}None fired too often, and every path matches a file.`]
      : []),
    ...(commits < MIN_COMMITS ? ["There are too few commits to tell whether a trigger fires too often."] : []),
    ...(needsMending(replayed) ? ["", "Narrow a trigger or take it out with `precedent annotate-decision <id>`."] : []),
    ...(with_triggers < in_force ? ["`precedent annotate` lists those that lack triggers."] : []),
  ].join("\n");
}
