import { EVERY_ITEM } from "../../core/search/collection.ts";
import { excerpt } from "../../core/search/excerpt.ts";
import type { Match } from "../../core/search/search-index.ts";
import type { Cues } from "../../core/search/strength.ts";
import type { ToolContext } from "../../core/tools/context.ts";
import type { EmbeddingBudget } from "../../core/tools/embedding-budget.ts";
import { searcherOf } from "../../core/tools/search.ts";
import { type Entry, isInForce, LABELS, type Summary } from "./entry.ts";
import {
  countOf,
  type EntrySource,
  type Found,
  fileOf,
  inOrder,
  labelled,
  type View,
  viewOf,
  withoutCopies,
} from "./sources.ts";

export interface Hit<Item extends Entry> extends Found<Item> {
  match: Match;
}

export type HitView<Item extends Entry> = View<Item> & { score: number; strength: "strong" | "weak"; snippet?: string };

export interface Selection<Item extends Entry> {
  limit: number;
  /** Applied before the limit. Without it, the entries in force. */
  accept?: (item: Summary<Item>) => boolean;
  /** With this, a hit is strong only if it may be shown unasked. */
  cuesOf?: (item: Summary<Item>) => Cues;
  /** The last word may be only the start of one. */
  completes?: boolean;
}

const SNIPPET_LENGTH = 300;
/** Further down a list, a title is enough to tell whether to read on. */
const HITS_WITH_SNIPPETS = { strong: 5, weak: 2 };

/** The best entries of all sources. Scores are on one scale, so each source is ranked alone. */
export async function rankEntries<Item extends Entry>(
  context: ToolContext,
  sources: EntrySource<Item>[],
  query: string,
  { limit, accept = isInForce, cuesOf, completes }: Selection<Item>,
  embeddingBudget?: EmbeddingBudget,
): Promise<Hit<Item>[]> {
  const hits: Hit<Item>[] = [];
  for (const source of sources) {
    if (source.entries.count(EVERY_ITEM) === 0) continue;
    const searcher = await searcherOf(context, source.entries, embeddingBudget);
    const withoutLabel = accept === isInForce ? LABELS.notInForce : undefined;
    hits.push(
      ...searcher
        .rank(query, { limit, accept, cuesOf, withoutLabel, completes })
        .map((ranked) => ({ source, ...ranked })),
    );
  }
  return withoutCopies(hits)
    .sort((a, b) => Number(b.match.strong) - Number(a.match.strong) || b.match.score - a.match.score)
    .slice(0, limit);
}

/** The first entries in the order of lists, and how many there are. */
export function browseEntries<Item extends Entry>(
  sources: EntrySource<Item>[],
  { limit, accept }: Selection<Item>,
): { found: Found<Item>[]; total: number } {
  if (!accept) return { found: labelled(sources, LABELS.inForce, limit), total: countOf(sources, LABELS.inForce) };
  const accepted = sources.map((source) => ({ source, items: allOn(source).filter(accept) }));
  const first = accepted.flatMap(({ source, items }) => items.slice(0, limit).map((item) => ({ source, item })));
  return { found: inOrder(first).slice(0, limit), total: accepted.reduce((sum, { items }) => sum + items.length, 0) };
}

export function allOn<Item extends Entry>({ entries }: EntrySource<Item>): Summary<Item>[] {
  return entries.remember("all", () => entries.find(EVERY_ITEM));
}

export async function hitViews<Item extends Entry>(hits: Hit<Item>[]): Promise<HitView<Item>[]> {
  const views: HitView<Item>[] = [];
  for (const hit of hits) {
    const { score, strong, words } = hit.match;
    const { content, full_length: length } = hit.item;
    const strength = strong ? "strong" : "weak";
    const hasSnippet = views.length < HITS_WITH_SNIPPETS[strength];
    const text = hasSnippet && length ? (await fileOf(hit)).trimEnd().slice(-length) : content;
    views.push({
      ...viewOf(hit),
      score: Number(score.toFixed(3)),
      strength,
      snippet: hasSnippet ? excerpt(text, words, SNIPPET_LENGTH) : undefined,
    });
  }
  return views;
}
