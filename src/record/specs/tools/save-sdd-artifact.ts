import * as v from "valibot";
import { defineTool } from "../../../core/tools/tool.ts";
import { artifactCapability, artifactKey, changeName, kind, saving } from "../arguments.ts";
import { SPECS } from "../kind.ts";
import { currentText, reviseText, savedText, textFields } from "../texts.ts";

export default defineTool({
  description:
    "Save one document of a planned change, starting the change if it is new. The kind spec needs a capability. The same content adds no revision.",
  input: v.object({ change_name: changeName, kind, capability: artifactCapability, ...saving }),
  positional: ["change_name", "kind", "content"],
  examples: ["add-waitlist proposal - < proposal.md", "add-waitlist spec - --capability seat-holds < spec.md"],
  effect: "write",
  overwrites: true,
  permission: "sdd:write",
  run: ({ content, path, git_commit, git_ref, ...key }, context) =>
    context.transact(async (draft) => {
      const current = await currentText(context, await context.collection(SPECS), artifactKey(key));
      const { text, isNew } = reviseText(context, draft, current, content, { source: path, git_commit, git_ref });
      return { artifact: textFields(text), created_revision: isNew };
    }),
  text: ({ artifact, created_revision: isNew }) => savedText(artifact, isNew),
});
