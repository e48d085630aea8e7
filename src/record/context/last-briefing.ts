import type { Problem } from "../../core/search/collection.ts";
import type { Store } from "../../core/store/store.ts";
import type { ToolContext } from "../../core/tools/context.ts";
import { DECISIONS } from "../decisions/kind.ts";
import { CONVENTIONS, MEMORIES } from "../memories/kinds.ts";
import { type Briefing, type BriefingOptions, briefing, type Level } from "./briefing.ts";

interface Source {
  store: Store;
  folder: string;
  cursor?: string;
}

interface Kept {
  request: string;
  sources: Source[];
  made: Briefing;
  problems: Problem[];
}

const SIDE_FOLDERS = [CONVENTIONS.folder, MEMORIES.folder];
const PROJECT_FOLDERS = ["", DECISIONS.folder, ...SIDE_FOLDERS];
const EVERY_CHANGE = 2 ** 31 - 1;

let marks = 0;
const lastBriefings = new WeakMap<Store, Kept | undefined>();

/** The briefing, which a server makes again only when it is asked differently or one of its sources has changed. */
export async function currentBriefing(context: ToolContext, level: Level, options: BriefingOptions): Promise<Briefing> {
  const { store } = context;
  // A command asks only once, and would gain nothing by taking stock.
  const isFirst = !lastBriefings.has(store);
  if (isFirst) lastBriefings.set(store, undefined);
  if (isFirst || options.withActivity) return briefing(context, level, options);

  const last = lastBriefings.get(store);
  const request = JSON.stringify([level, options, await overlayMark(context)]);
  const sources = await sourcesOf(context, last?.sources ?? []);
  // On a hub the next caller has another personal record, so the stores are compared too.
  const isSame = ({ store, cursor }: Source, index: number): boolean =>
    store === last?.sources[index]?.store && cursor === last.sources[index].cursor;
  if (last?.request === request && last.sources.length === sources.length && sources.every(isSame)) {
    for (const problem of last.problems) context.problems.set(problem.path, problem);
    return last.made;
  }
  const made = await briefing(context, level, options);
  lastBriefings.set(store, { request, sources, made, problems: [...context.problems.values()] });
  return made;
}

/** Changes with any decision of a checkout that follows logs, and from one such checkout to the next. */
async function overlayMark(context: ToolContext): Promise<number | undefined> {
  return context.call.overlay && (await context.collection(DECISIONS)).remember("briefing mark", () => ++marks);
}

async function sourcesOf(context: ToolContext, earlier: Source[]): Promise<Source[]> {
  const sources: Source[] = [];
  for (const { store } of [context.call.record, ...(await context.crossProjectRecords())]) {
    const folders = store === context.store ? PROJECT_FOLDERS : SIDE_FOLDERS;
    await store.refresh(folders);
    for (const folder of folders) {
      const known = earlier.find((source) => source.store === store && source.folder === folder);
      const { cursor } = await store.changesSince(folder, known?.cursor, EVERY_CHANGE);
      sources.push({ store, folder, cursor });
    }
  }
  return sources;
}
