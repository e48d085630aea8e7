import type { Checkout } from "./checkout.ts";
import type { KeyPath, Table } from "./config/config-text.ts";
import type { FilePlan } from "./file-plan.ts";
import type { HostEvents } from "./hook-protocol.ts";
import type { Launcher } from "./launcher.ts";
import type { ConfigFile, ManagedEntry } from "./managed-entry.ts";
import type { PromptDialect } from "./prompts.ts";

/** What `setup`, `status` and `doctor` need to know of a host. It only describes: shared code does the writing. */
export interface HostSetup {
  /** How skills and roles are written for it. */
  dialect: PromptDialect;
  /** What a person types to call up a skill, if not the dialect's `mention`. */
  skillCommand?(skill: string): string;
  /** Unless it is named, it is wired and reported only where it is installed. Its executable is called `id`. */
  onlyWhereInstalled?: boolean;
  /** Its server and hooks are wired for one repository at a time, so setup needs one. */
  needsRepository?: boolean;
  /** Every place where an entry of ours may be. Removal and `status` look in all of them, preferred or not. */
  places(context: SetupContext): Places;
  /** What stands in the way once `plan` is applied. Files are read through the plan, so that a dry run says the same. */
  obstacles(context: SetupContext, plan: FilePlan): Obstacle[];
  /** What a person must do before the host reads this repository's AGENTS.md, if anything. */
  agentsFileAdvice?(repo: string): string | undefined;
}

/** The machine, and the repository if there is one, that hosts are wired for. */
export interface SetupContext {
  userHome: string;
  env: NodeJS.ProcessEnv;
  platform: NodeJS.Platform;
  launcher: Launcher;
  checkout?: Checkout;
}

export interface Placement {
  /** Whether a new entry belongs here. One that is already here is kept up to date either way. */
  preferred: boolean;
  /** Other repositories rely on what is here. */
  shared: boolean;
}

/** Where a host looks for MCP servers. */
export interface ServerPlace extends ConfigFile, Placement {
  servers: KeyPath;
  /** Keys that a new entry gets. A value that the user has set is kept. */
  defaults: Table;
  /** An entry's `command` is a list that holds the arguments too, and its variables are under `environment`. */
  commandAsList?: boolean;
  /** Flags that `serve` needs on this host. */
  flags?: string[];
  /** It repeats an earlier place and overrides it, so it is filled only where that one holds our server. */
  isCopy?: boolean;
}

/** Where a host looks for hooks, and how it wants them written. */
export interface HookPlace extends ConfigFile, Placement {
  events: HostEvents;
  /** The keys of a handler that say what to run: one of `HOOK_COMMAND`. */
  command(words: string[]): Table;
  /** Handlers are listed directly, not in groups, and the file has a `version`. */
  flat?: boolean;
  timeoutInMs?: boolean;
  /** For a host that has no hooks of this kind: the plugin that reads the file and runs them. */
  runner?: ManagedEntry;
}

export interface Places {
  /** Holds `agents/`, and shows that the host has been used on this machine. */
  folder: string;
  /** Hosts that read the same folder must have the same wording for skills. */
  skills: string;
  servers: ServerPlace[];
  hooks: HookPlace[];
  /** Settings without which the host would not start the server, or would ask before every call. */
  approvals: (ManagedEntry & Placement)[];
  /** JSON files in the repository that Nauro writes and we do not. */
  nauro?: { servers?: string; hooks?: string };
}

/** Something that keeps a host from using what was wired. */
export interface Obstacle {
  problem: string;
  fix: string;
  /** It will matter only once the host is used on this machine, so setup says it and `status` and `doctor` do not. */
  canWait?: boolean;
}
