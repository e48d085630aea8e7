import { join } from "node:path";
import type { FilePlan } from "./file-plan.ts";
import { ignoreEntry } from "./gitignore.ts";
import { hooksEntry } from "./hooks-entry.ts";
import type { HostSetup, Placement, SetupContext } from "./host-setup.ts";
import { isInside } from "./inside.ts";
import type { ManagedEntry } from "./managed-entry.ts";
import { nauroEntries } from "./nauro.ts";
import { ROLES, roleEntry, SKILLS, skillEntry } from "./prompts.ts";
import { serverEntry } from "./server-entry.ts";

/** The skill that seeds the record is installed always; `skills` are the others. */
export type Feature = "server" | "server-copy" | "approval" | "hooks" | "adopt-skill" | "skills" | "roles";

export interface WiringEntry extends ManagedEntry, Placement {
  feature: Feature;
}

export interface WiringOptions {
  hooks: boolean;
  skills: boolean;
  roles: boolean;
  /** Replace an edited skill or role without keeping a copy. */
  overwrite: boolean;
}

/** All that could be wired for a host. */
export function wiringEntriesOf(host: HostSetup, context: SetupContext): WiringEntry[] {
  const { folder, skills, servers, hooks, approvals } = host.places(context);
  const everywhere = { preferred: true, shared: true };
  const tagged = (feature: Feature, { preferred, shared }: Placement, entry: ManagedEntry) => ({
    ...entry,
    feature,
    preferred,
    shared,
  });
  return [
    ...servers.map((place) =>
      tagged(place.isCopy ? "server-copy" : "server", place, serverEntry(place, context.launcher)),
    ),
    ...hooks.map((place) => tagged("hooks", place, hooksEntry(place, context.launcher))),
    ...hooks.flatMap((place) => (place.runner ? tagged("hooks", place, place.runner) : [])),
    ...approvals.map((entry) => tagged("approval", entry, entry)),
    ...SKILLS.map((name) =>
      tagged(name === "adopt" ? "adopt-skill" : "skills", everywhere, skillEntry(skills, name, host.dialect)),
    ),
    ...ROLES.map((name) => tagged("roles", everywhere, roleEntry(join(folder, "agents"), name, host.dialect))),
  ];
}

/** Adds what `options` ask for, and brings up to date what an earlier run added. */
export function planWiring(plan: FilePlan, host: HostSetup, context: SetupContext, options: WiringOptions): void {
  const always = { server: true, "server-copy": true, approval: true, "adopt-skill": true };
  const asked: Record<Feature, boolean> = { ...always, ...options };
  for (const entry of wiringEntriesOf(host, context)) {
    if (context.checkout?.tracks(entry.file)) continue;
    if (!(entry.preferred && asked[entry.feature]) && !plan.holds(entry)) continue;
    // Where we could not write the server, these would approve or override whatever stands there instead.
    if (["approval", "server-copy"].includes(entry.feature) && !hasServer(plan, host, context)) continue;
    const isInPlace = plan.add(entry, { backUp: !options.overwrite });
    const { checkout } = context;
    if (
      isInPlace &&
      checkout &&
      !entry.shared &&
      isInside(checkout.root, entry.file) &&
      !checkout.ignores(entry.file)
    ) {
      plan.add(ignoreEntry(checkout.root, entry.file));
    }
  }
}

/** Takes out our entries, and puts back those of Nauro that we took out, wherever nobody has edited the file since. */
export function planUnwiring(
  plan: FilePlan,
  host: HostSetup,
  context: SetupContext,
  { keepShared, keepSkills }: { keepShared: boolean; keepSkills?: boolean },
): void {
  const { checkout } = context;
  const { skills } = host.places(context);
  for (const entry of [...wiringEntriesOf(host, context), ...nauroEntries(host, context)]) {
    if (entry.shared && keepShared) continue;
    if (keepSkills && isInside(skills, entry.file)) continue;
    // What a team committed is not ours to take, even under our name.
    if (plan.hasReceiptFor(entry) || (plan.holds(entry) && !checkout?.tracks(entry.file))) plan.remove(entry);
    if (checkout && isInside(checkout.root, entry.file)) plan.remove(ignoreEntry(checkout.root, entry.file));
  }
}

export function hasServer(plan: FilePlan, host: HostSetup, context: SetupContext): boolean {
  return wiringEntriesOf(host, context).some(
    (entry) => entry.feature === "server" && entry.preferred && plan.holds(entry),
  );
}
