import * as v from "valibot";
import { REPLAYED_COMMITS } from "../../../agents/annotation/path-trial.ts";
import { needsTriggers, subjectsIn } from "../../../agents/annotation/subjects.ts";
import { DRIVEN_HOST_IDS } from "../../../agents/hosts/hosts.ts";
import { FLAGS } from "../../../agents/supervisor/flags.ts";
import { described, flag, integer } from "../../../core/tools/arguments.ts";
import type { ToolContext } from "../../../core/tools/context.ts";
import { quoteLine } from "../../../core/tools/quote.ts";
import { Refusal, UsageError } from "../../../lib/errors.ts";
import { recentCommits } from "../../../lib/git-commits.ts";
import { type CommandResult, defineCommand } from "../command.ts";
import { readInput } from "../terminal.ts";

export default defineCommand({
  description: "List the decisions and conventions that lack triggers, have them written, or check them.",
  input: v.object({
    with: v.optional(
      described(v.picklist(DRIVEN_HOST_IDS), "Have this agent draft the missing triggers, for you to review"),
    ),
    yes: flag("Keep its drafts without asking"),
    budget: FLAGS.entries.run_budget,
    tokens: FLAGS.entries.run_tokens,
    model: FLAGS.entries.model,
    host_arg: FLAGS.entries.host_arg,
    from: v.optional(
      described(v.string(), "Save a file of JSON lines, each with `decision` and its triggers, all or none"),
    ),
    check: flag("Replay recent commits, and name the triggers that fire too often and the paths that match nothing"),
    commits: v.optional(described(integer(1, 5000), "How many to replay"), REPLAYED_COMMITS),
  }),
  streams: ["from"],
  examples: ["", "--with claude", "--with codex --tokens 500000 --yes", "--check", "--from triggers.jsonl"],
  async run(
    { with: host, yes, budget, tokens, model, host_arg: hostArgs = [], from, check, commits, ...place },
    session,
  ) {
    if ([host, from !== undefined, check].filter(Boolean).length > 1)
      throw new UsageError("Give only one of --with, --from and --check.");
    if (host) {
      const choices = { host, model, hostArgs, budget: { dollars: budget, tokens } };
      return (await import("../annotate-with.ts")).annotateWith(session, place, choices, Boolean(yes));
    }
    if (from !== undefined) {
      const { saveTriggers } = await import("../save-triggers.ts");
      return saveTriggers(session, place, readInput(from, "The triggers"), from === "-" ? "Standard input" : from);
    }
    return session.inProject("annotate", place, (context) =>
      check ? checkTriggers(context, commits) : listNeedy(context),
    );
  },
});

async function listNeedy(context: ToolContext): Promise<CommandResult> {
  const subjects = await subjectsIn(context);
  const needy = subjects
    .filter(needsTriggers)
    .map(({ id, title, triggers_outdated }) => ({ id, title, outdated: Boolean(triggers_outdated) }));
  const hosts = DRIVEN_HOST_IDS.map((id) => `\`precedent annotate --with ${id}\``).join(" or ");
  const lines = [
    ...needy.map(
      ({ id, title, outdated }) => `${id} ${quoteLine(title)}${outdated ? " (its text has changed since)" : ""}`,
    ),
    `${needy.length} of ${subjects.length} decisions and conventions in force need triggers.`,
    ...(needy.length > 0 ? [`To have them written: ${hosts}.`] : []),
  ];
  return { text: lines.join("\n"), json: { in_force: subjects.length, needy } };
}

async function checkTriggers(context: ToolContext, count: number): Promise<CommandResult> {
  const { checkout } = context.call;
  if (!checkout?.git) {
    throw new Refusal("no_checkout", "There are no commits to replay here.", {
      guidance: "Run this in the project's git repository.",
    });
  }
  const { needsMending, replay, replayText } = await import("../../../agents/annotation/replay.ts");
  const replayed = await replay(context, checkout, recentCommits(checkout.root, count));
  return { text: replayText(replayed), json: replayed, failed: needsMending(replayed) };
}
