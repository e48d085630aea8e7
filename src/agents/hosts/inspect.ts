import { existsSync } from "node:fs";
import { isAbsolute } from "node:path";
import { ConfigText } from "./config/config-text.ts";
import type { FilePlan } from "./file-plan.ts";
import { type HookHandler, handlersIn, hookRunBy, hooksEntry, isOutdated } from "./hooks-entry.ts";
import type { ConfigurableHost } from "./host.ts";
import type { Obstacle, SetupContext } from "./host-setup.ts";
import type { ConfigFile, ManagedEntry } from "./managed-entry.ts";
import { type ServerCommand, serverEntry, serverIn } from "./server-entry.ts";
import { type Feature, wiringEntriesOf } from "./wiring.ts";

interface Found {
  file: string;
  /** It is what setup writes, or wrote on this machine. Anything else may have come with a clone, and is not run. */
  isOurWork: boolean;
}

/** What a host's files say, read without starting anything. */
export interface HostWiring {
  host: ConfigurableHost;
  server: (ServerCommand & Found) | undefined;
  hooks: (HookHandler & Found & { hook: string })[];
  skills: number;
  roles: number;
  obstacles: Obstacle[];
}

const OUTDATED_HOOKS: Obstacle = {
  problem: "The hooks are wired in a way that misses some commands, edits or plans, or that can block one by failing.",
  fix: "Run `precedent setup all --everywhere`.",
};

export const setupAgain = (host: ConfigurableHost): string => `Run \`precedent setup ${host.id}\`.`;

export function inspect(plan: FilePlan, host: ConfigurableHost, context: SetupContext): HostWiring {
  const places = host.places(context);
  const read = <Item>({ file, syntax }: ConfigFile, entry: ManagedEntry, find: (config: ConfigText) => Item[]) => {
    const isOurWork = plan.hasReceiptFor(entry) || plan.peek(file, (text) => entry.add(text) === text) === true;
    const items = plan.peek(file, (text) => find(new ConfigText(syntax, text))) ?? [];
    return items.map((item) => ({ ...item, file, isOurWork }));
  };
  const servers = places.servers.flatMap((place) =>
    read(place, serverEntry(place, context.launcher), (config) => [serverIn(config, place) ?? []].flat()),
  );
  const hooks = places.hooks.flatMap((place) =>
    read(place, hooksEntry(place, context.launcher), (config) =>
      handlersIn(config).flatMap((handler) => {
        const hook = hookRunBy(handler);
        return hook ? { ...handler, hook, isOutdated: isOutdated(place, handler) } : [];
      }),
    ),
  );
  const entries = wiringEntriesOf(host, context);
  const count = (...features: Feature[]) =>
    entries.filter((entry) => features.includes(entry.feature) && plan.holds(entry)).length;

  const server = servers.at(-1);
  const gone = server && [server.command, server.args[0] ?? ""].find((path) => isAbsolute(path) && !existsSync(path));
  const preferred = [...places.servers, ...places.hooks].filter((place) => place.preferred);
  const { length: known } = plan.skipped;
  for (const { file, syntax } of preferred) plan.attempt(file, () => new ConfigText(syntax, plan.text(file)));
  const obstacles = [
    ...plan.skipped.slice(known).map(({ file, reason }) => ({ problem: `${file}: ${reason}`, fix: "Mend the file." })),
    ...(gone ? [{ problem: `${host.title} starts ${gone}, which is no longer there.`, fix: setupAgain(host) }] : []),
    ...(hooks.some((hook) => hook.isOutdated && !context.checkout?.tracks(hook.file)) ? [OUTDATED_HOOKS] : []),
    ...host.obstacles(context, plan).filter(({ canWait }) => !canWait),
  ];
  return { host, server, hooks, skills: count("adopt-skill", "skills"), roles: count("roles"), obstacles };
}
