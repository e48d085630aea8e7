import { messageOf } from "../../lib/errors.ts";
import { plural } from "../../lib/text.ts";
import type { Collection } from "../search/collection.ts";
import { encoderIn, modelFolder } from "../search/embeddings/model.ts";
import type { Embedder } from "../search/embeddings/vectors.ts";
import type { RankOptions } from "../search/search-index.ts";
import type { ToolContext } from "./context.ts";
import type { EmbeddingBudget } from "./embedding-budget.ts";

/** Brings the collection's vectors up to date, and gives each query its `similarities`. Nothing without a model. */
export async function meaningOf<Item>(
  context: ToolContext,
  collection: Collection<Item>,
  embeddingBudget: EmbeddingBudget,
): Promise<(() => RankOptions["similarities"]) | undefined> {
  const embedder = await loadEmbedder(context);
  if (!embedder) return undefined;
  const vectors = await collection.vectors();
  const left = await vectors.update(embedder, embeddingBudget.documents, (done, total) =>
    context.call.progress?.("Embedding", done, total),
  );
  if (left > 0)
    context.warn(`Only keywords can find ${plural(left, "document")} until \`precedent sync\` has embedded them.`);
  return () => {
    let steps = 0;
    return (step) => (steps++ < embeddingBudget.steps ? vectors.similarities(embedder.embed(step)) : undefined);
  };
}

async function loadEmbedder(context: ToolContext): Promise<Embedder | undefined> {
  const { home } = await context.settings();
  try {
    return encoderIn(modelFolder(home.path));
  } catch (error) {
    context.warn(
      `[keyword only] The model did not load: ${messageOf(error)}. \`precedent config set search.embeddings true\` fetches it.`,
    );
    return undefined;
  }
}
