import * as v from "valibot";
import { described, filledText, flag, integer } from "../../core/tools/arguments.ts";
import { FORGE_FLAGS } from "../forges/flags.ts";
import { DEFAULT_HOST, DRIVEN_HOST_IDS } from "../hosts/hosts.ts";

const words = (description: string) => v.optional(described(filledText(10_000), description));
const list = (description: string) => v.optional(described(v.array(v.string()), description));
const DOLLARS = v.pipe(v.number(), v.minValue(0.01), v.maxValue(1e6));

export const FLAGS = v.object({
  as: words("Which agent's login to use: its name, or the agent's email"),
  server: words("Its hub, if that name is signed in to several"),
  project: words("By default this checkout's, or the agent's only one"),
  once: flag("Take each task that is waiting once, then exit"),
  dry_run: flag("Check the set-up and list the tasks that it would take. No model starts"),
  host: v.optional(described(v.picklist(DRIVEN_HOST_IDS), "The program that runs the model"), DEFAULT_HOST.id),
  model: words("The host's own default unless given"),
  host_arg: list("One more argument for the host, as --host-arg=<argument>"),
  allow: list("Tools besides the hub's, such as Read,Glob,Grep,Edit,Write,Bash"),
  allow_read: list("One more file or folder that the model may read"),
  allow_env: list("One more environment variable that the model's shell sees, by name"),
  sandbox: v.optional(
    described(v.boolean(), "Let the model's shell do all that you can, as in a container of its own"),
    true,
  ),
  worktree: flag("Give each task its own checkout, on the branch agent/<key>"),
  worktree_root: words("Where checkouts go; under Precedent's home unless given"),
  prepare: words("A shell command to run in the checkout first"),
  push: flag("Push the task's branch after a run that committed"),
  push_remote: words("origin unless given"),
  pr: flag("Open a draft pull request with gh or glab, and follow its review. Implies --worktree and --push"),
  ...FORGE_FLAGS.entries,
  concurrency: v.optional(described(integer(1, 32), "Runs at a time"), 1),
  timeout: v.optional(described(v.string(), "For a whole run, such as 90s or 2h"), "30m"),
  run_budget: v.optional(described(DOLLARS, "US dollars for a run"), 5),
  day_budget: v.optional(described(DOLLARS, "US dollars for the agent's day, in UTC"), 50),
  run_tokens: v.optional(described(integer(1), "Tokens for a run, without cached input"), 2_000_000),
  day_tokens: v.optional(described(integer(1), "Tokens for the agent's day"), 20_000_000),
});

export type Flags = v.InferOutput<typeof FLAGS>;
