import * as v from "valibot";
import { quoteLine } from "../../../core/tools/quote.ts";
import { defineTool } from "../../../core/tools/tool.ts";
import { UsageError } from "../../../lib/errors.ts";
import { oneLine } from "../../../lib/text.ts";
import { changeName } from "../arguments.ts";
import { changeFields, changeLine, requireChange, withExistingMemories } from "../changes.ts";
import { SPECS } from "../kind.ts";
import { LABELS } from "../specs.ts";
import { textFields } from "../texts.ts";

export default defineTool({
  description: "Show a change's standing, artifacts and links, without their text. A change's id is its name.",
  input: v.object({ change_name: v.optional(changeName), change_id: v.optional(changeName) }),
  positional: ["change_name"],
  examples: ["add-waitlist"],
  effect: "read",
  permission: "sdd:read",
  async run({ change_id: id, change_name: name = id }, context) {
    if (!name) throw new UsageError("Give change_name or change_id.");
    const specs = await context.collection(SPECS);
    const change = requireChange(specs, name);
    return {
      change: changeFields(change),
      artifacts: change.artifacts.map(textFields),
      task_links: await context.call.tasksOfChange?.(change.name),
      memory_links: await withExistingMemories(context, change.memoryLinks),
      merged_into: specs.find(LABELS.mergedFrom(change.name)).map(({ id }) => id),
    };
  },
  text: ({ change, artifacts, task_links: tasks = [], memory_links: links, merged_into: merged }) =>
    [
      changeLine(change),
      ...artifacts.map(({ id, latest_revision: revision }) => `- ${oneLine(id)} (revision ${revision})`),
      ...tasks.map(({ task_id: id, status, title }) => `- task ${id} [${status}] ${quoteLine(title, 120)}`),
      ...links.map(({ memory_id: id, relation }) => `- memory ${oneLine(id, 60)} (${relation})`),
      ...merged.map((id) => `- the last change merged into the living spec ${oneLine(id)}`),
    ].join("\n"),
});
