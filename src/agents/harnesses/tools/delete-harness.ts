import * as v from "valibot";
import { forbidden } from "../../../hub/data/access.ts";
import { defineHubTool } from "../../../hub/data/hub-tool.ts";
import { HARNESS, WRITES_HARNESSES } from "../arguments.ts";
import { announceChange, awaitsAdmin, harnessToChange } from "../hub/harnesses.ts";
import { latestOf, versionsOf } from "../hub/versions.ts";

export default defineHubTool({
  ...WRITES_HARNESSES,
  effect: "delete",
  peopleOnly: true,
  description: "Delete a harness of yours with all its versions. Installed copies stay.",
  input: v.object({ harness_id: HARNESS }),
  positional: ["harness_id"],
  examples: ["release-notes"],
  async run({ harness_id: reference }, context) {
    const { database, member } = context;
    const harness = await harnessToChange(context, reference);
    if (harness.owner_user_id !== member.id && member.role !== "admin")
      throw forbidden("Only its owner or an admin may delete a harness.");
    if (awaitsAdmin(context, harness) && latestOf(await versionsOf(database, [harness])))
      throw forbidden("Only an admin may delete a harness that is published to the whole hub.");
    await database.deleteFrom("harnesses").where("id", "=", harness.id).execute();
    await announceChange(context, harness);
    return { status: "ok", assessment: `Deleted the harness ${harness.slug}.` };
  },
  text: ({ assessment }) => assessment,
});
