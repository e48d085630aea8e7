import { defineHubTool } from "../../../hub/data/hub-tool.ts";
import { WRITES_HARNESSES } from "../arguments.ts";
import { createHarness, NEW_HARNESS } from "../hub/create.ts";

export default defineHubTool({
  ...WRITES_HARNESSES,
  description: "Add a harness, with no version yet. publish_harness_version gives it one.",
  input: NEW_HARNESS,
  positional: ["slug"],
  examples: ['release-notes --name "Release notes"'],
  run: (input, context) => createHarness(context, input),
  text: ({ slug, id, visibility }) => `Added the harness ${slug} (${id}), with the visibility ${visibility}.`,
});
