import * as v from "valibot";
import { HARNESS, INSTALL_SCOPE, TARGET, VERSION_ARGUMENTS } from "../../../agents/harnesses/arguments.ts";
import { applyInstall, download, planInstall } from "../../../agents/harnesses/local/install.ts";
import { installedText, planText } from "../../../agents/harnesses/local/text.ts";
import { DEFAULT_HOST } from "../../../agents/hosts/hosts.ts";
import { flag } from "../../../core/tools/arguments.ts";
import { hubClientContextOf } from "../../catalog/run-as-hub-client.ts";
import { defineCommand } from "../command.ts";
import { askPerson } from "../terminal.ts";

export default defineCommand({
  description: "Install or upgrade one of the team's harnesses. It asks before anything that can run code.",
  input: v.object({
    harness: HARNESS,
    version: VERSION_ARGUMENTS.version,
    target: v.optional(TARGET, DEFAULT_HOST.id),
    scope: v.optional(INSTALL_SCOPE, "project"),
    overwrite_confirmed: flag("Replace files of your own without asking. A copy of each is kept"),
    dry_run: flag("Show the plan and write nothing"),
  }),
  needsHub: true,
  positional: ["harness", "version"],
  examples: ["release-notes", "release-notes 1.2.0 --target codex --scope user"],
  async run(input, session) {
    const { harness: harness_id, version, target: target_tool, scope: target_scope } = input;
    const context = await hubClientContextOf(session, input, askPerson);
    const fetched = await download(context, { harness_id, version, target_tool, target_scope });
    const plan = planInstall(context, fetched);
    if (input.dry_run) return { text: planText(plan), json: plan };
    const installed = await applyInstall(context, fetched, {
      manifest_hash: plan.manifest_hash,
      warning_acknowledged: true,
      // An upgrade that replaces only its own files, as it left them, loses nothing.
      overwrite_confirmed: input.overwrite_confirmed || plan.local_changes.length === 0,
    });
    return { text: installedText(installed), json: installed };
  },
});
