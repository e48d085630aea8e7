import * as v from "valibot";
import { described, parseInput } from "../../../core/tools/arguments.ts";
import { defineTool } from "../../../core/tools/tool.ts";
import { Refusal } from "../../../lib/errors.ts";
import { CONTENT, ID } from "../arguments.ts";
import { cleanTags, isInForce, type Memory } from "../entry.ts";
import { MEMORIES } from "../kinds.ts";
import { savedOf, savedText } from "../saved.ts";
import { type Found, fileOf, requireEntry } from "../sources.ts";

export default defineTool({
  description: "Merge memories into one, which gains their text and tags. The others are archived.",
  input: v.object({
    target_id: described(ID, "The one to keep"),
    source_ids: v.pipe(v.array(ID), v.minLength(1), v.maxLength(100)),
    content: v.optional(described(CONTENT, "The merged text; without it, theirs are joined")),
  }),
  positional: ["target_id", "source_ids"],
  examples: ["mem-7k3x9q2ab1 mem-p04vd8e6hc"],
  effect: "write",
  overwrites: true,
  permission: "memory:write",
  worksAnywhere: true,
  writes: (input) => ({ entries: [input.target_id, ...input.source_ids] }),
  async run({ target_id: targetId, source_ids: sourceIds, content }, context) {
    const { changeEntry, mustWait } = await import("../writing.ts");
    const target = await requireEntry(context, MEMORIES, targetId);
    const absorbedById = new Map<string, Found<Memory>>();
    for (const id of sourceIds) {
      const absorbed = await requireEntry(context, MEMORIES, id);
      checkMergeable(absorbed, target);
      absorbedById.set(absorbed.item.id, absorbed);
    }
    if (await mustWait(context, MEMORIES, target.source)) {
      throw new Refusal("needs_approval", "A change to shared memories waits for a person, one memory at a time.", {
        guidance: "Propose it with update_memory and archive_memory.",
      });
    }
    const parse = await MEMORIES.loadParser();
    const written = await context.transact(async (draft) => {
      const all: Memory[] = [];
      for (const found of [target, ...absorbedById.values()]) all.push(parse(found.item.path, await fileOf(found)));
      for (const absorbed of absorbedById.values())
        await changeEntry(context, draft, absorbed, { archived_at: context.call.cause.time, topic_key: undefined });
      const merged = await changeEntry(context, draft, target, {
        ...parseInput(v.object({ content: CONTENT }), { content: content ?? joined(all) }),
        tags: cleanTags(all.flatMap(({ tags }) => tags)),
        pinned: all.some(({ pinned }) => pinned),
        topic_key: all.find(({ topic_key }) => topic_key)?.topic_key,
      });
      draft.summary = `${[...absorbedById.keys()].join(", ")} into ${target.item.id}`;
      return merged;
    }, target.source.record);
    return { ...savedOf({ ...written, outcome: "updated" }), archived: [...absorbedById.keys()] };
  },
  text: (saved) => savedText(saved, `merged with ${saved.archived.join(", ")}, now archived`),
});

function checkMergeable(absorbed: Found<Memory>, target: Found<Memory>): void {
  const [from, into] = [absorbed.item.id, target.item.id];
  if (from === into) throw new Refusal("invalid_argument", `${from} cannot be merged into itself.`);
  if (!isInForce(target.item))
    throw new Refusal("wrong_status", `${into} is not in force, so merging into it would hide them all.`);
  // Text would otherwise reach readers that it was not written for.
  if (absorbed.source.scope !== target.source.scope)
    throw new Refusal(
      "different_scopes",
      `${from} is ${absorbed.source.scope} and ${into} is ${target.source.scope}. Only memories of one scope can be merged.`,
    );
}

function joined(memories: Memory[]): string {
  return memories
    .reduce((text, { content }) => (text.includes(content) ? text : `${text}\n\n${content}`), "")
    .trimStart();
}
