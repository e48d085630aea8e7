import type { ToolContext } from "../../core/tools/context.ts";
import type { Commit } from "../../lib/git-commits.ts";
import { labelOf } from "../../record/decisions/decision.ts";
import { mean } from "../../record/decisions/evaluation.ts";
import { governingDecisions } from "../../record/decisions/governing.ts";
import { DECISIONS } from "../../record/decisions/kind.ts";
import { pushedFor } from "./prompt-hits.ts";

interface Replayed {
  commit: string;
  subject: string;
  pushed: { id: string; title: string; matched_words: string[] }[];
  /** The decisions whose globs the commit's files match. */
  governed_by: string[];
  /** Of each pushed decision that has globs, whether they match. */
  confirmed: boolean[];
}

/**
 * Takes each commit's message for a prompt in a session of its own. Commits have no labels, so their files stand in:
 * a decision that governs one of them should have come up.
 */
export async function scorePromptHook(context: ToolContext, commits: Commit[]) {
  const limit = (await context.settings()).get("hooks.prompt_hits");
  const replayed: Replayed[] = [];
  for (const commit of commits) {
    context.call.progress?.("Asking", replayed.length + 1, commits.length);
    replayed.push(await replay(context, commit, limit));
  }
  const governed = replayed.filter(({ governed_by }) => governed_by.length > 0);
  const confirmed = replayed.flatMap((one) => one.confirmed);
  return {
    scores: {
      silent: mean(replayed, ({ pushed }) => pushed.length === 0),
      hits_per_commit: mean(replayed, ({ pushed }) => pushed.length),
      confirmed_by_files: mean(confirmed, (isConfirmed) => isConfirmed),
      caught_governing: mean(governed, ({ confirmed }) => confirmed.includes(true)),
    },
    spoken: replayed.filter(({ pushed }) => pushed.length > 0).map(({ confirmed: _confirmed, ...shown }) => shown),
  };
}

async function replay(
  context: ToolContext,
  { hash, message, changed, added }: Commit,
  limit: number,
): Promise<Replayed> {
  const { decisions, conventions } = await pushedFor(context, message, limit);
  const governing = await governingDecisions(
    await context.collection(DECISIONS),
    changed,
    context.call.checkout,
    added,
  );
  return {
    commit: hash.slice(0, 7),
    subject: message.split("\n", 1)[0] ?? "",
    pushed: [
      ...decisions.map(({ decision, words }) => ({
        id: labelOf(decision.number),
        title: decision.title,
        matched_words: words,
      })),
      ...conventions.map(({ id, title, matched_words }) => ({ id, title, matched_words })),
    ],
    governed_by: governing.map(({ decision }) => labelOf(decision.number)),
    confirmed: decisions
      .filter(({ decision: { triggers } }) => triggers.files_affected ?? triggers.files_added)
      .map((hit) => governing.some(({ decision }) => decision.path === hit.decision.path)),
  };
}
