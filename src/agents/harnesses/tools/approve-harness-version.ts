import * as v from "valibot";
import { defineHubTool } from "../../../hub/data/hub-tool.ts";
import { HARNESS, JUDGES_HARNESSES, VERSION } from "../arguments.ts";
import { judgeVersion } from "../hub/versions.ts";

export default defineHubTool({
  ...JUDGES_HARNESSES,
  description: "Publish a proposed version of a harness. list-harnesses shows what waits.",
  input: v.object({ harness_id: HARNESS, version: VERSION }),
  positional: ["harness_id", "version"],
  examples: ["release-notes 1.1.0"],
  run: (input, context) => judgeVersion(context, input, "published"),
  text: ({ assessment }) => assessment,
});
