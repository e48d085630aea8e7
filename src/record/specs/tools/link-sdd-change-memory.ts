import * as v from "valibot";
import { described, filledText } from "../../../core/tools/arguments.ts";
import { defineTool } from "../../../core/tools/tool.ts";
import { Refusal } from "../../../lib/errors.ts";
import { oneLine } from "../../../lib/text.ts";
import { MEMORIES } from "../../memories/kinds.ts";
import { requireEntry } from "../../memories/sources.ts";
import { changeName } from "../arguments.ts";
import { editChange, requireChange, withExistingMemories } from "../changes.ts";
import { SPECS } from "../kind.ts";
import { RELATIONS } from "../specs.ts";

export default defineTool({
  description: "Link a memory to a change. Linking it again changes the relation.",
  input: v.object({
    change_id: changeName,
    memory_id: filledText(100),
    relation: v.optional(
      described(v.picklist(RELATIONS), "The change produced it, or it informed the change"),
      "produced",
    ),
  }),
  positional: ["change_id", "memory_id"],
  examples: ["add-waitlist <memory id> --relation informed"],
  effect: "write",
  permission: "sdd:write",
  refersTo: ({ memory_id: id }) => ({ entries: [id] }),
  async run({ change_id: name, memory_id: given, relation }, context) {
    const { source, item } = await requireEntry(context, MEMORIES, given);
    if (source.scope === "personal") {
      throw new Refusal("personal_memory", `${oneLine(item.id)} is personal, and a change is seen by the whole team.`, {
        guidance: "Store it for the project, and link that.",
      });
    }
    const { links } = await context.transact(async (draft) => {
      const change = requireChange(await context.collection(SPECS), name);
      const others = change.memoryLinks.filter(({ memory_id: id }) => id !== item.id);
      const links = [...others, { memory_id: item.id, relation }];
      const idsOf = (wanted: string): string[] =>
        links.flatMap((link) => (link.relation === wanted ? link.memory_id : [])).sort();
      await editChange(context, draft, change, Object.fromEntries(RELATIONS.map((one) => [one, idsOf(one)])));
      draft.summary = name;
      return { links };
    });
    return { change_id: name, memory_id: item.id, relation, memory_links: await withExistingMemories(context, links) };
  },
  text: ({ change_id: name, memory_id: id, relation }) => `Linked ${oneLine(id)} to ${name} (${relation}).`,
});
