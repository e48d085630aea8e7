import * as v from "valibot";
import { text } from "../../../core/tools/arguments.ts";
import { defineTool } from "../../../core/tools/tool.ts";
import { capability, changeName, saving } from "../arguments.ts";
import { requireChange } from "../changes.ts";
import { SPECS } from "../kind.ts";
import { currentText, reviseText, savedText, textFields } from "../texts.ts";

export default defineTool({
  description:
    "Save the living spec of a capability: what it does today, with a finished change merged in. The same content adds no revision.",
  input: v.object({
    capability,
    ...saving,
    title: v.optional(text(300)),
    merged_from_change_name: v.optional(changeName),
  }),
  positional: ["capability", "content"],
  examples: ["seat-holds - --merged-from-change-name add-waitlist < spec.md"],
  effect: "write",
  overwrites: true,
  permission: "sdd:write",
  run: ({ capability, content, title, path, git_commit, git_ref, merged_from_change_name: change }, context) =>
    context.transact(async (draft) => {
      const specs = await context.collection(SPECS);
      const mergedFrom = change && requireChange(specs, change).name;
      const current = await currentText(context, specs, { type: "living", capability });
      const details = { title, source: path, git_commit, git_ref, merged_from: mergedFrom };
      const { text, isNew } = reviseText(context, draft, current, content, details);
      return { spec: textFields(text), created_revision: isNew };
    }),
  text: ({ spec, created_revision: isNew }) => savedText(spec, isNew),
});
