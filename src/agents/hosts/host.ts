import type { HostDriver } from "./driver/driver.ts";
import type { HookProtocol } from "./hook-protocol.ts";
import type { HostFacts } from "./host-facts.ts";
import type { HostHarnesses } from "./host-harnesses.ts";
import type { HostSetup } from "./host-setup.ts";

/**
 * The adapter for a program that runs a coding agent, such as Claude Code. It holds all that is particular to that
 * program: other code asks the adapter, and never which host it has.
 *
 * To add a host, make a folder whose `host.ts` exports one of these, and list it in `hosts.ts` and its facts in
 * `known-hosts.ts`. It is then offered by `setup`, `adopt`, `status`, `doctor` and the web app, and `precedent hook`
 * answers it.
 *
 * Every hook loads each host's `host.ts` and hook protocol. So these import next to nothing, and the other parts are
 * behind `import()`.
 */
export interface Host<Id extends string = string> extends HostFacts<Id> {
  /** What Nauro calls it, if not `id`. `setup` takes that name too, and `status --json` has it as the key. */
  nauroName?: string;
  /** Its hook events, how to read their input, and how to answer. */
  hooks: HookProtocol;
  /** Where the harnesses of its `harnessFormats` go. */
  harnesses?: HostHarnesses;
  /** Its configuration files, and what may keep it from using them. */
  loadSetup(): Promise<HostSetup>;
  /** With this, `precedent agent --host <id>` runs it on tasks. Its executable is called `id`. */
  driver?: {
    /** Where it keeps its login, from the user's home. These are hidden from every run, on any host. */
    loginFiles: string[];
    load(): Promise<HostDriver>;
  };
}

/** A host whose setup has been loaded. */
export type ConfigurableHost = Host & HostSetup;
