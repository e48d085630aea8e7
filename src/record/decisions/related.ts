import { bestOf } from "../../core/search/excerpt.ts";
import { isEveryday } from "../../core/search/query.ts";
import { wordsOf } from "../../core/search/words.ts";
import type { ToolContext } from "../../core/tools/context.ts";
import type { EmbeddingBudget } from "../../core/tools/embedding-budget.ts";
import { type Searcher, searcherOf } from "../../core/tools/search.ts";
import { plural, someOf } from "../../lib/text.ts";
import { cuesOf } from "../triggers/cues.ts";
import { type Alternative, labelOf, padded } from "./decision.ts";
import { cautionFor, type DecisionSummary, type Decisions, decisionsNamedIn, latestOf } from "./decisions.ts";
import type { Governing } from "./governing.ts";
import { DECISIONS } from "./kind.ts";
import { nearnessOf, placesOf } from "./packages.ts";

export interface Hit {
  decision: DecisionSummary;
  score: number;
  strong: boolean;
  words: string[];
  /** The given files that the decision governs. */
  paths?: string[];
  /** The rejected alternative that the approach names. */
  alternative?: Alternative;
  /** The superseded decision that matched and led here. */
  via?: DecisionSummary;
  /** The alternative that the approach names, if only that superseded decision rejected it. */
  formerAlternative?: Alternative;
  caution?: string;
}

export interface RelatedOptions {
  /** Files that the work will touch. A decision that governs one is a strong hit, whatever the words. */
  files?: string[];
  embeddingBudget?: EmbeddingBudget;
}

interface Candidate {
  item: DecisionSummary;
  match: Pick<Hit, "score" | "strong" | "words" | "paths">;
}

/** So many of the best matches are judged. */
export const CANDIDATES = 8;
/** The versions of one decision match alike, and must leave room for others. */
const CANDIDATES_PER_CHAIN = 2;
const MAX_HITS = 5;
const MAX_LEADS = 4;
/** A weak hit below this share of the best score is not worth its line. */
const MIN_SHARE_OF_BEST = 0.1;
/** Naming a decision counts as much as a very good match, so a list of ids cannot push out a plain conflict. */
const NAMED_SCORE = 0.6;
const GOVERNING_SCORE = 0.3;
const PACKAGE_WEIGHT = 1.5;

/** The decisions that bear on an approach, the strong ones first. A superseded one is represented by its successor. */
export async function relatedDecisions(
  context: ToolContext,
  approach: string,
  { files = [], embeddingBudget }: RelatedOptions = {},
): Promise<Hit[]> {
  const decisions = await context.collection(DECISIONS);
  const searcher = await searcherOf(context, decisions, embeddingBudget);
  const governing =
    files.length > 0
      ? await (await import("./governing.ts")).governingDecisions(decisions, files, context.call.checkout)
      : [];
  const hits = hitsFor(decisions, searcher, approach, { governing, places: placesOf(context.call.checkout, files) });
  const unshown = governing.filter(({ decision }) => !hits.some((hit) => hit.decision.path === decision.path));
  if (unshown.length > 0) {
    const labels = unshown.map(({ decision }) => labelOf(decision.number));
    context.warn(`The files are governed by ${plural(unshown.length, "more decision")}: ${someOf(labels, 20)}.`);
  }
  return hits;
}

export function hitsFor(
  decisions: Decisions,
  searcher: Searcher<DecisionSummary>,
  approach: string,
  { governing = [], withoutLabel, places = [] }: { governing?: Governing[]; withoutLabel?: string; places?: string[] },
): Hit[] {
  const inChain = new Map<string, number>();
  const ranked = searcher.rank(approach, {
    limit: CANDIDATES,
    accept(item) {
      const { path } = latestOf(decisions, item) ?? item;
      const before = inChain.get(path) ?? 0;
      inChain.set(path, before + 1);
      return !item.isSeed && (before < CANDIDATES_PER_CHAIN || item.path === path);
    },
    cuesOf: (item) => cuesOf(item, item.rejected),
    withoutLabel,
  });
  const byFiles = governing.map(({ decision, files }) => {
    const { score = 0, words = [] } = ranked.find(({ item }) => item.path === decision.path)?.match ?? {};
    return {
      item: decision,
      match: { score: GOVERNING_SCORE + score, strong: true, words, paths: files.map(({ path }) => path) },
    };
  });
  const candidates: Candidate[] = [
    ...byFiles,
    ...ranked.map((one) => byPackage(one, places)),
    ...namedIn(decisions, approach),
  ];
  const hits = new Map<string, Hit>();
  candidates.sort(({ match: a }, { match: b }) => Number(b.strong) - Number(a.strong) || b.score - a.score);
  const bestScore = candidates[0]?.match.score ?? 0;
  for (const { item, match } of candidates) {
    const { score, strong, words, paths } = match;
    if (!strong && (score < bestScore * MIN_SHARE_OF_BEST || isOnlyEveryday(words))) continue;
    const decision = latestOf(decisions, item) ?? item;
    if (hits.has(decision.path) ? !strong : hits.size === MAX_HITS) continue;
    const hit = hits.get(decision.path) ?? {
      decision,
      score,
      strong,
      words: [],
      caution: cautionFor(decisions, decision),
    };
    hits.set(decision.path, hit);
    hit.words = [...new Set([...hit.words, ...words])];
    hit.paths ??= paths;
    if (item.path !== decision.path) hit.via ??= item;
  }
  return [...hits.values()].map((hit) => (hit.strong ? withAlternative(hit, searcher.aliases) : hit));
}

/** A package's log counts for more within that package, and is no more than a lead outside it. */
function byPackage({ item, match }: Candidate, places: string[]): Candidate {
  const nearness = nearnessOf(item.inLog?.package, places);
  return {
    item,
    match: { ...match, score: match.score * PACKAGE_WEIGHT ** nearness, strong: match.strong && nearness >= 0 },
  };
}

export function isOnlyEveryday(words: string[]): boolean {
  return words.length > 0 && words.every(isEveryday);
}

/** The decisions that a text names by id, as if they had been ranked. */
export function namedIn(decisions: Decisions, text: string): Candidate[] {
  return decisionsNamedIn(decisions, text).map(({ decision, written }) => ({
    item: decision,
    match: { score: NAMED_SCORE, strong: true, words: [written] },
  }));
}

/** With nothing strong, a reply should cost its reader next to nothing. */
export function shownHits(hits: Hit[]): Hit[] {
  return hits.some(({ strong }) => strong) ? hits : hits.slice(0, MAX_LEADS);
}

function withAlternative(hit: Hit, aliases: string[][]): Hit {
  const { decision, via, words } = hit;
  const namedAmong = (alternatives: Alternative[]): Alternative | undefined => {
    const names = alternatives.map(({ name }) => name);
    return alternatives[bestOf(names, words, aliases)];
  };
  const alternative = namedAmong(decision.rejected);
  const former = via && !alternative ? namedAmong(via.rejected) : undefined;
  // A successor often adopts the very thing that its predecessor rejected.
  const isAdopted = ({ name }: Alternative): boolean =>
    bestOf([decision.title], words, aliases) === 0 ||
    bestOf([name], wordsOf(`${decision.title} ${decision.triggers.rule ?? ""} ${decision.lede}`), aliases) === 0;
  return { ...hit, alternative, formerAlternative: former && !isAdopted(former) ? former : undefined };
}

/** A hit as the envelope gives it. */
export function hitFields({
  decision,
  score,
  strong,
  words,
  paths,
  alternative,
  via,
  formerAlternative,
  caution,
}: Hit) {
  return {
    id: `decision-${padded(decision.number)}`,
    title: decision.title,
    // What is not in force rules nothing.
    rule: decision.status === "active" ? decision.triggers.rule : undefined,
    score: Number(score.toFixed(3)),
    strength: strong ? "strong" : "weak",
    status: decision.status,
    status_reason: decision.statusReason,
    date: decision.date,
    rationale_preview: decision.lede,
    decision_type: decision.decisionType,
    confidence: decision.confidence,
    supersedes: decision.supersedes?.toString(),
    superseded_by: decision.supersededBy?.toString(),
    author: decision.author,
    caution,
    matched_words: words,
    matched_paths: paths,
    rejected_alternative: alternative,
    matched_predecessor: via && {
      id: `decision-${padded(via.number)}`,
      title: via.title,
      rejected_alternative: formerAlternative,
    },
  };
}

export type HitFields = ReturnType<typeof hitFields>;
