import { homedir } from "node:os";
import { join, relative } from "node:path";
import * as v from "valibot";
import type { ConfigurableHost } from "../../agents/hosts/host.ts";
import { isInside } from "../../agents/hosts/inside.ts";
import type { SetupOptions, SetupReport } from "../../agents/hosts/setup.ts";
import { described, flag } from "../../core/tools/arguments.ts";
import type { CommandResult } from "./command.ts";

/** The flags that `adopt` and `setup` share. */
export const SETUP_FLAGS = {
  hooks: v.optional(described(v.boolean(), "Leave the hooks out"), true),
  with_hooks: flag("The default, so it changes nothing"),
  with_skills: flag("Also install the annotate, ship-task, context, loop and interview skills"),
  with_subagents: flag("Install the planner, executor, reviewer, tech-lead and investigator roles"),
  force_overwrite: flag("Replace a skill or role that you edited without keeping a .bak"),
  replace_nauro: flag("Take out Nauro's server and hooks"),
  dry_run: flag("Say what would change, and write nothing"),
};

export type SetupFlags = v.InferOutput<v.ObjectSchema<typeof SETUP_FLAGS, undefined>>;

export function setupOptions(flags: SetupFlags): SetupOptions {
  return {
    hooks: flags.hooks,
    skills: flags.with_skills ?? false,
    roles: flags.with_subagents ?? false,
    overwrite: flags.force_overwrite ?? false,
    replaceNauro: flags.replace_nauro ?? false,
  };
}

export const RESTART = "Restart your agent: hosts read all this when a session starts.";

/** Such as "/skill in Claude Code and Cursor, $skill in Codex". */
export function howToCall(skill: string, hosts: ConfigurableHost[]): string {
  const mentions = hosts.map(({ dialect, skillCommand = dialect.mention }) => skillCommand(skill));
  const titlesFor = (mention: string) => hosts.filter((_, at) => mentions[at] === mention).map(({ title }) => title);
  return [...new Set(mentions)].map((mention) => `${mention} in ${titlesFor(mention).join(" and ")}`).join(", ");
}

export function changesText({ changes, skipped }: SetupReport, cwd: string, dryRun = false): string {
  const short = (path: string): string => {
    if (isInside(cwd, path)) return relative(cwd, path);
    return isInside(homedir(), path) ? join("~", relative(homedir(), path)) : path;
  };
  const lines = [
    ...changes.map(({ file, action, entries, backup }) => {
      const what = [entries.join(", "), backup && `your copy is kept as ${short(backup)}`].filter(Boolean).join("; ");
      return `  ${(dryRun ? action : `${action}d`).padEnd(8)} ${short(file)} (${what})`;
    }),
    ...skipped.map(({ file, reason, kept }) => `  ${kept ? "kept    " : "SKIPPED "} ${short(file)}: ${reason}`),
  ];
  return lines.join("\n") || "No file needs to change.";
}

/** It counts as failed if a file stood in the way, though all the others were done. */
export function setupResult(report: SetupReport, cwd: string, dryRun = false, opening: string[] = []): CommandResult {
  const failed = report.skipped.some(({ kept }) => !kept);
  const next = [
    ...(failed ? ["Mend the skipped files, which were left as they are, and run this again."] : []),
    ...report.next,
  ];
  const ending = dryRun
    ? "This was a dry run: nothing was written."
    : next.length > 0 && `Next\n${next.map((step) => `  - ${step}`).join("\n")}`;
  return {
    text: [...opening, changesText(report, cwd, dryRun), ending].filter(Boolean).join("\n\n"),
    json: { dry_run: dryRun, ...report },
    failed,
  };
}
