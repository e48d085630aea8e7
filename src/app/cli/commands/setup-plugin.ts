import { resolve } from "node:path";
import * as v from "valibot";
import { planPlugin } from "../../../agents/hosts/claude-code/plugin.ts";
import { FilePlan } from "../../../agents/hosts/file-plan.ts";
import { described } from "../../../core/tools/arguments.ts";
import { defineCommand } from "../command.ts";
import { SETUP_FLAGS, setupResult } from "../setup-common.ts";

export default defineCommand({
  description:
    "Write a Claude Code plugin, with its marketplace file, to a folder. It holds the server, hooks, skills and roles, and needs `precedent` on PATH.",
  input: v.object({
    folder: described(v.string(), "A new folder, or your team's marketplace"),
    dry_run: SETUP_FLAGS.dry_run,
  }),
  positional: ["folder"],
  takesNoProject: true,
  examples: ["../claude-plugins"],
  async run({ folder: given, dry_run: dryRun }, { home, cwd }) {
    const folder = resolve(cwd, given);
    const plan = new FilePlan(home.path, folder);
    planPlugin(plan, folder);
    if (!dryRun) plan.apply();
    const next = [`In Claude Code: /plugin marketplace add ${folder}`, "Then: /plugin install precedent"];
    return setupResult({ changes: plan.changes, skipped: plan.skipped, next }, cwd, dryRun);
  },
});
