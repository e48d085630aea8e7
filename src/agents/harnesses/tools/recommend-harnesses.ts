import * as v from "valibot";
import { defineHubTool } from "../../../hub/data/hub-tool.ts";
import { READS_HARNESSES, TARGET } from "../arguments.ts";
import { harnessLine, listHarnesses } from "../hub/listing.ts";

export default defineHubTool({
  ...READS_HARNESSES,
  description: "List the harnesses that are ready to install, the project's own first. It installs nothing.",
  input: v.object({ target: v.optional(TARGET) }),
  examples: ["--target claude"],
  async run({ target }, context) {
    const harnesses = await listHarnesses(context, target);
    const recommendations = harnesses
      .sort((a, b) => Number(!a.project_id) - Number(!b.project_id))
      .flatMap(({ id, slug, name, description, latest_version: latest }) => {
        if (!latest) return [];
        const { version, targets, format, warnings } = latest;
        return { id, slug, name, description, version, targets, format, warnings };
      });
    return { recommendations };
  },
  text: ({ recommendations }) =>
    recommendations.map((one) => harnessLine(one, one)).join("\n") || "Nothing is published for this host yet.",
});
