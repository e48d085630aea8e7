import * as v from "valibot";
import { defineHubClientTool } from "../../../core/tools/hub-client-tool.ts";
import { INSTALL_ARGUMENTS } from "../arguments.ts";
import { download, planInstall } from "../local/install.ts";
import { planText } from "../local/text.ts";

export default defineHubClientTool({
  description: "Show what installing a harness would change on this machine. It writes nothing.",
  input: v.object(INSTALL_ARGUMENTS),
  positional: ["harness_id", "version"],
  examples: ["release-notes 1.2.0 --target-tool claude"],
  effect: "read",
  permission: "harness:read",
  run: async (request, context) => planInstall(context, await download(context, request)),
  text: (plan, { target_tool: target, target_scope: scope }) =>
    [
      planText(plan),
      `manifest_hash: ${plan.manifest_hash}`,
      plan.requires_acknowledgement
        ? `Only a person can install this, in a terminal: precedent harness install ${plan.harness_id} ${plan.version} --target ${target} --scope ${scope}`
        : "Once the user agrees, pass that hash to apply_harness_install.",
    ].join("\n"),
});
