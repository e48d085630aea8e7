import { hasCode, messageOf } from "../../lib/errors.ts";
import type { Settings } from "../projects/settings.ts";
import { parseAliases } from "../search/aliases.ts";
import type { Collection, CollectionRankOptions, Ranked } from "../search/collection.ts";
import type { ToolContext } from "./context.ts";
import { EMBEDDING_BUDGETS, type EmbeddingBudget } from "./embedding-budget.ts";

/** Ranks a query with the project's aliases and, if they are on, with embeddings. */
export interface Searcher<Item> {
  aliases: string[][];
  rank(query: string, options: CollectionRankOptions<Item>): Ranked<Item>[];
}

/** A wrong setting or a missing model becomes a warning, because results by keyword are far better than none. */
export async function searcherOf<Item>(
  context: ToolContext,
  collection: Collection<Item>,
  embeddingBudget: EmbeddingBudget = EMBEDDING_BUDGETS.brief,
): Promise<Searcher<Item>> {
  const aliases = await aliasesOf(context);
  const isOn = await embeddingsAreOn(context);
  const meaning = isOn
    ? await (await import("./meaning.ts")).meaningOf(context, collection, embeddingBudget)
    : undefined;
  return {
    aliases,
    rank: (query, options) => collection.rank(query, { ...options, aliases, similarities: meaning?.() }),
  };
}

export async function aliasesOf(context: ToolContext): Promise<string[][]> {
  return (await fromSettings(context, (settings) => parseAliases(settings.get("search.aliases")))) ?? [];
}

export async function embeddingsAreOn(context: ToolContext): Promise<boolean> {
  return (await fromSettings(context, (settings) => settings.get("search.embeddings"))) ?? false;
}

async function fromSettings<Value>(
  context: ToolContext,
  read: (settings: Settings) => Value,
): Promise<Value | undefined> {
  try {
    return read(await context.settings());
  } catch (error) {
    if (!hasCode(error, "unreadable", "invalid_setting")) throw error;
    context.warn(`${messageOf(error)} The search did without it.`);
    return undefined;
  }
}
