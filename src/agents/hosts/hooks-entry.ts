import { type ConfigText, isTable, type KeyPath, type Table } from "./config/config-text.ts";
import { alwaysExitsZero, withoutExit } from "./hook-command.ts";
import { HOOK_EVENTS, HOST_TIMEOUT_SECONDS, type HookEventName } from "./hook-events.ts";
import type { HostEvent } from "./hook-protocol.ts";
import type { HookPlace } from "./host-setup.ts";
import type { Launcher } from "./launcher.ts";
import { configEntry, type ManagedEntry } from "./managed-entry.ts";

/** One command in a hooks file. */
export interface HookHandler {
  path: KeyPath;
  /** The host's name for the event. */
  event: string;
  matcher?: unknown;
  fields: Table;
  /** The command with its arguments, to recognize it by. */
  line: string;
}

export function handlersIn(config: ConfigText): HookHandler[] {
  const events = config.get(["hooks"]);
  return Object.entries(isTable(events) ? events : {}).flatMap(([event, items]) =>
    (Array.isArray(items) ? items : []).flatMap((item, index) => {
      const at = ["hooks", event, index];
      const paths: KeyPath[] = Array.isArray(item?.hooks)
        ? [...item.hooks.keys()].map((n) => [...at, "hooks", n])
        : [at];
      return paths.flatMap((path) => {
        const fields = config.get(path);
        if (!isTable(fields)) return [];
        return {
          path,
          event,
          matcher: item.matcher,
          fields,
          line: [fields.command, fields.args ?? []].flat().join(" "),
        };
      });
    }),
  );
}

/** The `precedent hook` event that a handler runs, if that is all it does. */
export function hookRunBy({ line: whole, fields }: HookHandler): string | undefined {
  const line = withoutExit(whole);
  const isCompound = !fields.args && /[;|<>]|&&/.test(line.replace(/\\.|'[^']*'/g, ""));
  return isCompound
    ? undefined
    : /(?:^|[\\/])precedent(?:\.cjs|\.cmd)?['"]? hook ([a-z-]+)(?: '?--home'? .+)?"?$/.exec(line)?.[1];
}

export function removeHandlers(config: ConfigText, matches: (handler: HookHandler) => unknown): void {
  for (const { path } of handlersIn(config).filter(matches).reverse()) {
    const group = path.slice(0, 3);
    config.remove(config.list([...group, "hooks"]).length === 1 ? group : path);
  }
}

function hostEventsOf({ events }: HookPlace, hook: string | undefined): HostEvent[] {
  return [events[hook as HookEventName] ?? []].flat();
}

/** The tools that a handler of ours should be run for, and is not. */
function unmatchedTools(place: HookPlace, handler: HookHandler): string[] {
  if (typeof handler.matcher !== "string" || /^\.?\*?$/.test(handler.matcher)) return [];
  const matched = handler.matcher.split("|");
  const wanted = hostEventsOf(place, hookRunBy(handler)).find(({ name }) => name === handler.event)?.matcher;
  return wanted?.split("|").filter((tool) => !matched.includes(tool)) ?? [];
}

/** Whether a handler of ours misses acts that it should see, or could block one by failing. */
export function isOutdated(place: HookPlace, handler: HookHandler): boolean {
  return !alwaysExitsZero(handler.line) || unmatchedTools(place, handler).length > 0;
}

/** Handlers are updated where they stand and added at the end, since Codex ties its trust in a hook to its position. */
export function hooksEntry(place: HookPlace, { command, home, wants }: Launcher): ManagedEntry {
  const commandFor = (hook: string) => place.command([...command, "hook", hook, ...(home ? ["--home", home] : [])]);
  const timeout = HOST_TIMEOUT_SECONDS * (place.timeoutInMs ? 1000 : 1);
  return configEntry(place, "hooks", {
    add(config) {
      if (place.flat && config.get(["version"]) === undefined) config.set(["version"], 1);
      // A group's matcher is not ours to widen if others share it, so ours is added again in a group of its own.
      const sharesGroup = ({ path }: HookHandler) => config.list([...path.slice(0, 3), "hooks"]).length > 1;
      removeHandlers(config, (handler) => unmatchedTools(place, handler).length > 0 && sharesGroup(handler));
      const wired = new Set<string>();
      for (const handler of handlersIn(config)) {
        const hook = hookRunBy(handler);
        if (!hook) continue;
        config.merge(handler.path, { args: undefined, ...commandFor(hook) });
        const tools = unmatchedTools(place, handler);
        if (tools.length > 0)
          config.set([...handler.path.slice(0, 3), "matcher"], [handler.matcher, ...tools].join("|"));
        wired.add(`${handler.event} ${hook}`);
      }
      for (const event of HOOK_EVENTS) {
        if (event.isOptional && !event.settings.some((setting) => wants?.(setting))) continue;
        for (const { name, matcher } of hostEventsOf(place, event.name)) {
          if (wired.has(`${name} ${event.name}`)) continue;
          const handler = { ...commandFor(event.name), timeout };
          config.append(
            ["hooks", name],
            place.flat ? { ...handler, matcher } : { matcher, hooks: [{ type: "command", ...handler }] },
          );
        }
      }
    },
    remove(config) {
      if (!handlersIn(config).some(hookRunBy)) return;
      removeHandlers(config, hookRunBy);
      if (Object.keys(config.get([]) as Table).join() === "version") config.remove(["version"]);
    },
  });
}
