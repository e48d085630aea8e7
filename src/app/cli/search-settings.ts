import { Unresolved } from "../../core/projects/resolve.ts";
import type { SettingKey, SettingValue } from "../../core/projects/settings.ts";
import { parseAliases } from "../../core/search/aliases.ts";
import type { Collection } from "../../core/search/collection.ts";
import type { ToolContext } from "../../core/tools/context.ts";
import { EMBEDDING_BUDGETS } from "../../core/tools/embedding-budget.ts";
import { embeddingsAreOn, searcherOf } from "../../core/tools/search.ts";
import { DECISIONS } from "../../record/decisions/kind.ts";
import { CONVENTIONS, MEMORIES } from "../../record/memories/kinds.ts";
import { sourcesOf } from "../../record/memories/sources.ts";
import type { LocalSession, Place } from "../../record/session/local-session.ts";
import { SPECS } from "../../record/specs/kind.ts";
import { showProgress } from "./terminal.ts";

/** Makes sure that a search setting will work before it is saved. This is the only place that fetches the model. */
export async function prepareSearch(key: SettingKey, value: SettingValue, { home }: LocalSession): Promise<void> {
  if (key === "search.aliases") parseAliases(String(value));
  if (key !== "search.embeddings" || !value) return;
  const { missingFiles, modelFolder } = await import("../../core/search/embeddings/model.ts");
  const { download } = await import("../../core/search/embeddings/download.ts");
  const folder = modelFolder(home.path);
  for (const file of missingFiles(folder)) await download(file, folder, showProgress);
}

/** With embeddings on, embeds all that is new, so that no search has to wait for it. */
export async function embedRecord(context: ToolContext): Promise<void> {
  if (!(await embeddingsAreOn(context))) return;
  const embed = <Item>(collection: Collection<Item>) => searcherOf(context, collection, EMBEDDING_BUDGETS.unlimited);
  await embed(await context.collection(DECISIONS));
  await embed(await context.collection(SPECS));
  for (const { entries } of await sourcesOf(context, MEMORIES)) await embed(entries);
  for (const { entries } of await sourcesOf(context, CONVENTIONS)) await embed(entries);
}

/** Outside a project there is nothing to embed yet. */
export async function embedProject(session: LocalSession, place: Place): Promise<void> {
  await session.inProject("config", place, embedRecord).catch((error: unknown) => {
    if (!(error instanceof Unresolved)) throw error;
  });
}
