import * as v from "valibot";
import { defineHubTool } from "../../../hub/data/hub-tool.ts";
import { HARNESS, JUDGES_HARNESSES, VERDICT_NOTE, VERSION } from "../arguments.ts";
import { judgeVersion } from "../hub/versions.ts";

export default defineHubTool({
  ...JUDGES_HARNESSES,
  description: "Turn down a proposed version of a harness, or withdraw a published one. Nobody can install it then.",
  input: v.object({ harness_id: HARNESS, version: VERSION, reason: VERDICT_NOTE }),
  positional: ["harness_id", "version"],
  examples: ['release-notes 1.1.0 --reason "It pushes without asking"'],
  run: (input, context) => judgeVersion(context, input, "rejected"),
  text: ({ assessment }) => assessment,
});
