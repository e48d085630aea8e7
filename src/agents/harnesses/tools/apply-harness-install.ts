import * as v from "valibot";
import { described, flag, text } from "../../../core/tools/arguments.ts";
import { defineHubClientTool } from "../../../core/tools/hub-client-tool.ts";
import { INSTALL_ARGUMENTS } from "../arguments.ts";
import { applyInstall, download } from "../local/install.ts";
import { installedText } from "../local/text.ts";

export default defineHubClientTool({
  description: "Install a harness as planned, whole or not at all. One that can run code needs a person at a terminal.",
  input: v.object({
    ...INSTALL_ARGUMENTS,
    manifest_hash: described(text(100), "From plan_harness_install"),
    warning_acknowledged: flag("Needed for what can run code, and never enough by itself"),
    overwrite_confirmed: flag("The user agreed to the plan's overwrites"),
  }),
  positional: ["harness_id", "version"],
  examples: ["release-notes 1.2.0 --target-tool claude --manifest-hash sha256:9f2c…"],
  effect: "write",
  overwrites: true,
  permission: "harness:write",
  repliesWithJson: true,
  run: async (input, context) => applyInstall(context, await download(context, input), input),
  text: installedText,
});
