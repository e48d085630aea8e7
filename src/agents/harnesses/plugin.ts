import { quoteLine } from "../../core/tools/quote.ts";
import { Refusal } from "../../lib/errors.ts";
import { parseJsonObject } from "../../lib/text-file.ts";
import { isTable } from "../hosts/config/config-text.ts";
import { HOSTS, type HostId } from "../hosts/hosts.ts";
import { checkNesting } from "./nesting.ts";

export interface PluginValue {
  section: string;
  name: string;
  value: unknown;
}

const MAX_VALUES = 100;

/**
 * What a plugin's file adds to the settings of `target`, or of any host. No other key gets there, so none can set
 * permissions.
 */
export function pluginValues({ path, content }: { path: string; content: string }, target?: HostId): PluginValue[] {
  const file = quoteLine(path);
  const invalid = (reason: string): Refusal => new Refusal("invalid_manifest", `${file} ${reason}.`);
  const plugin = parseJsonObject(content, file);
  checkNesting(plugin, file);
  const sections = sectionsOf(target);
  const values = sections.flatMap((section) => {
    const members = plugin[section] ?? {};
    if (!isTable(members)) throw invalid(`must give ${section} as an object`);
    return Object.entries(members).map(([name, value]) => ({ section, name, value }));
  });
  if (values.length > MAX_VALUES) throw invalid(`may set at most ${MAX_VALUES} entries`);
  // A host that takes only a part of a plugin would be left with nothing.
  if (values.length === 0 && sections.length < sectionsOf(undefined).length)
    throw invalid(`has no ${sections.join(" or ")}, which is all that ${target} takes`);
  return values;
}

function sectionsOf(target: HostId | undefined): string[] {
  const hosts = HOSTS.filter(({ id }) => id === (target ?? id));
  return [...new Set(hosts.flatMap(({ harnesses }) => harnesses?.pluginSections ?? []))];
}
