import * as v from "valibot";
import { described, text } from "../../../core/tools/arguments.ts";
import { quoteLine } from "../../../core/tools/quote.ts";
import { Refusal } from "../../../lib/errors.ts";
import { ADMIN_TOOL } from "../admin-tool.ts";
import { defineHubTool } from "../hub-tool.ts";

export default defineHubTool({
  ...ADMIN_TOOL,
  effect: "delete",
  description: "Delete a project from the hub, with its record and all else in it. Only a backup brings it back.",
  input: v.object({ confirm: described(text(100), "The project's name, exactly") }),
  examples: ["--project shop --confirm shop"],
  async run({ confirm }, context) {
    const { id, name } = await context.project();
    if (confirm !== name)
      throw new Refusal("declined", `confirm must be the project's name, ${quoteLine(name)}. Nothing was deleted.`);
    await context.database.deleteFrom("projects").where("id", "=", id).execute();
    await context.team.records.delete({ kind: "project", id });
    context.target = name;
    await context.publish({ type: "project.changed", scope: "every" });
    return { status: "ok", assessment: `Deleted ${quoteLine(name)}.` };
  },
});
