import type { ToolContext } from "../../core/tools/context.ts";
import { isInForce, type Memory } from "../../record/memories/entry.ts";
import { MEMORIES } from "../../record/memories/kinds.ts";
import { hitViews, rankEntries } from "../../record/memories/search.ts";
import { sourcesOf } from "../../record/memories/sources.ts";
import { entryLine } from "../../record/memories/text.ts";
import { wordsHit } from "./hit-log.ts";
import type { Note } from "./hook.ts";

/** The memories that clearly bear on a prompt. What a hook captured is left out, since nobody chose to keep it. */
export async function recall(context: ToolContext, prompt: string): Promise<Note[]> {
  const limit = (await context.settings()).get("hooks.prompt_memories");
  if (limit === 0) return [];
  const accept = (memory: Memory): boolean => isInForce(memory) && !memory.captured_in;
  const cuesOf = ({ title }: Memory) => ({ title, requests: [], ruledOut: [], isProposed: false });
  const hits = await rankEntries(context, await sourcesOf(context, MEMORIES), prompt, { limit, accept, cuesOf });
  const strong = hits.filter(({ match }) => match.strong);
  return (await hitViews(strong)).map((memory, at) => ({
    key: `${memory.id}.${memory.revision_count}`,
    text: entryLine(memory),
    hit: wordsHit(memory.id, strong[at]?.match.words ?? []),
  }));
}
