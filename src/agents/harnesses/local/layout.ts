import { dirname, join } from "node:path";
import { Refusal } from "../../../lib/errors.ts";
import type { HarnessFile, InstallRoot } from "../../hosts/host-harnesses.ts";
import type { SetupContext } from "../../hosts/host-setup.ts";
import { type HostId, hostWithId } from "../../hosts/hosts.ts";
import { filesOf } from "../files.ts";
import { scopesOf } from "../formats.ts";
import { triggersOf } from "../hook-triggers.ts";
import type { Manifest } from "../manifest.ts";
import { installedPath } from "../manifest.ts";
import { pluginValues } from "../plugin.ts";
import type { HarnessSetting } from "./settings.ts";

/** For which host, and for whom, a harness is installed. */
export interface Destination extends InstallRoot {
  target: HostId;
}

export interface Layout {
  /** No link below this folder is followed. Above it, links are the person's own. */
  boundary: string;
  files: HarnessFile[];
  settings: HarnessSetting[];
  notes: string[];
}

/** Where each part of a harness goes, so that its host finds it. */
export async function layoutOf(manifest: Manifest, destination: Destination, context: SetupContext): Promise<Layout> {
  const { format, targets } = manifest;
  const { target, scope, root } = destination;
  const host = hostWithId(target);
  if (!targets.includes(target) || !host.harnesses)
    throw new Refusal("wrong_target", `This harness is for ${targets.join(" and ")}, not ${target}.`);
  if (!scopesOf(format).includes(scope))
    throw new Refusal("wrong_scope", `${host.title} reads a ${format} only from the user's folder.`, {
      guidance: "Install it with the scope user.",
    });

  const placeOf = await host.harnesses.loadPlaces();
  const { folder, convert, hooks, settingsFileFor, note } = placeOf(format, destination, context);
  const files = filesOf(manifest).map((source) => ({
    file: join(folder, installedPath(manifest, source)),
    path: source.path,
    content: source.content,
    executable: format === "hook" || source.executable === true,
  }));
  const settingsOf = (file: HarnessFile): HarnessSetting[] => {
    if (hooks)
      return triggersOf(file).map((when) => ({ file: hooks.file, hook: { ...when, command: hooks.commandFor(file) } }));
    if (!settingsFileFor) return [];
    return pluginValues(file, target).map(({ section, name, value }) => ({
      file: settingsFileFor(section),
      keys: [section, name],
      value,
    }));
  };
  return {
    boundary: scope === "user" ? dirname(folder) : root,
    files: convert ? files.flatMap(convert) : files,
    settings: files.flatMap(settingsOf),
    notes: note ? [note] : [],
  };
}
