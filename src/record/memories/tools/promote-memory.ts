import * as v from "valibot";
import { described } from "../../../core/tools/arguments.ts";
import { defineTool } from "../../../core/tools/tool.ts";
import { Refusal } from "../../../lib/errors.ts";
import { ID, KEY } from "../arguments.ts";
import { isInForce, LABELS } from "../entry.ts";
import { MEMORIES } from "../kinds.ts";
import { savedOf, savedText } from "../saved.ts";
import { isShared, labelled, placeToWrite, requireEntry, sourceAt, wholeOf } from "../sources.ts";

export default defineTool({
  description: "Copy a project's memory to all projects. Promoting it again brings the copy up to date.",
  input: v.object({ id: ID, to: v.optional(described(KEY, "On a hub, a client, for only its projects"), "shared") }),
  positional: ["id"],
  examples: ["mem-7k3x9q2ab1"],
  effect: "write",
  permission: "memory:write",
  writes: ({ to }) => ({ scopes: [to] }),
  refersTo: ({ id }) => ({ entries: [id] }),
  async run({ id, to }, context) {
    const { source: from, item } = await wholeOf(await requireEntry(context, MEMORIES, id));
    if (from.scope === "personal") {
      throw new Refusal("personal_memory", `${item.id} is personal, and is never shared.`, {
        guidance: "If the user wants others to have it, store its text as a project memory.",
      });
    }
    if (!isInForce(item)) throw new Refusal("wrong_status", `${item.id} is not in force, so it cannot be promoted.`);
    const place = await placeToWrite(context, to);
    if (!isShared(place) || place.scope === from.scope)
      throw new Refusal(
        "invalid_argument",
        `${item.id} is in the scope ${from.scope}, and cannot be promoted to ${to}.`,
      );
    const { addEntry, changeEntry } = await import("../writing.ts");
    const { recallRejection } = await import("../rejected-before.ts");
    const { title, type, tags, content } = item;
    let rejection: string | undefined;
    const written = await context.transact(async (draft) => {
      const source = await sourceAt(context, MEMORIES, place);
      const copy = labelled([source], LABELS.promotedFrom(item.id)).find(
        (one) => one.item.status !== "rejected" && !one.item.replaces,
      );
      if (copy) return changeEntry(context, draft, copy, { title, type, tags, content, archived_at: undefined });
      const added = await addEntry(context, draft, source, { title, type, tags, promoted_from: item.id, content });
      rejection = recallRejection(source, added.item, added.outcome === "proposed");
      return added;
    }, place.record);
    return { ...savedOf(written), earlier_rejection: rejection };
  },
  text: (saved) => savedText(saved),
});
