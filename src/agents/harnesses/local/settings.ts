import { isDeepStrictEqual } from "node:util";
import { oneLine } from "../../../lib/text.ts";
import type { ConfigText } from "../../hosts/config/config-text.ts";
import { json } from "../../hosts/config/json.ts";
import { type HookHandler, handlersIn, removeHandlers } from "../../hosts/hooks-entry.ts";
import { configEntry, type ManagedEntry } from "../../hosts/managed-entry.ts";
import type { Trigger } from "../hook-triggers.ts";

type Hook = Trigger & { command: string };

/** Something that a harness adds to a host's JSON file. It is plain data, so that it can be taken out without the hub. */
export type HarnessSetting = { file: string /** What was there before. */; previous?: unknown } & (
  | { hook: Hook }
  | { keys: string[]; value: unknown }
);

export function nameOf(setting: HarnessSetting): string {
  return oneLine("hook" in setting ? `hooks.${setting.hook.event}` : setting.keys.join("."), 100);
}

/** What the config holds in this setting's place. */
export function presentIn(config: ConfigText, setting: HarnessSetting): unknown {
  return "hook" in setting ? handlersIn(config).find(runs(setting.hook))?.fields : config.get(setting.keys);
}

export function isInForce(config: ConfigText, setting: HarnessSetting): boolean {
  const present = presentIn(config, setting);
  return "hook" in setting ? present !== undefined : isDeepStrictEqual(present, setting.value);
}

/** One entry for each file. A setting that someone has changed since is theirs, and is not removed. */
export function settingsEntries(name: string, settings: HarnessSetting[]): ManagedEntry[] {
  return [...new Set(settings.map(({ file }) => file))].map((file) => {
    const own = settings.filter((setting) => setting.file === file);
    return configEntry({ file, syntax: json }, name, {
      add(config) {
        for (const setting of own) if (!isInForce(config, setting)) add(config, setting);
      },
      remove(config) {
        for (const setting of own.toReversed()) if (isInForce(config, setting)) remove(config, setting);
      },
    });
  });
}

function add(config: ConfigText, setting: HarnessSetting): void {
  if ("keys" in setting) config.set(setting.keys, setting.value);
  else {
    const { event, matcher, command, timeout } = setting.hook;
    config.append(["hooks", event], { matcher, hooks: [{ type: "command", command, timeout }] });
  }
}

function remove(config: ConfigText, setting: HarnessSetting): void {
  if (setting.previous !== undefined) {
    if ("keys" in setting) config.set(setting.keys, setting.previous);
  } else if ("keys" in setting) config.remove(setting.keys);
  else removeHandlers(config, runs(setting.hook));
}

function runs({ event, command }: Hook): (handler: HookHandler) => boolean {
  return (handler) => handler.event === event && handler.fields.command === command;
}
