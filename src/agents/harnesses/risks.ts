import { oneLine } from "../../lib/text.ts";
import { normalized } from "../../lib/text-file.ts";
import type { ManifestFile } from "./files.ts";
import { filesOf } from "./files.ts";
import type { Format } from "./formats.ts";
import { triggersOf } from "./hook-triggers.ts";
import type { Manifest } from "./manifest.ts";
import { pluginValues } from "./plugin.ts";

/** A way in which a file can run code, or let a model do so unasked. */
export interface Risk {
  path: string;
  /** Follows the path, to make a sentence. */
  reason: string;
}

// Hosts keep adding keys and kinds of file, so these list what is known to be harmless and all else counts.
const PROSE = /\.(?:md|txt|csv|tsv)$|(?:^|\/)(?:LICENSE|NOTICE)$/i;
const HARMLESS_KEYS = new Set(
  `name title description whentouse argumenthint arguments model effort maxturns color license version author tags
  category metadata compatibility paths globs tools disallowedtools readonly userinvocable disablemodelinvocation
  keepcodinginstructions`.split(/\s+/),
);
const GRANTING_KEY = /^\s*["']?(allowed[-_]?tools|permission[-_]?mode|mcp[-_]?servers|hooks)["']?\s*:/i;

/** Worked out from the files. What the manifest says of itself can add to this, and never takes from it. */
export function risksOf(manifest: Manifest): Risk[] {
  const risks = filesOf(manifest).flatMap((file) =>
    reasonsFor(file, manifest.format).map((reason) => ({ path: file.path, reason })),
  );
  return risks.length === 0 && manifest.security.executable
    ? filesOf(manifest).map(({ path }) => ({ path, reason: "is marked as executable by its author" }))
    : risks;
}

export function warningOf({ path, reason }: Risk): string {
  return `${path} ${reason}.`;
}

function reasonsFor(file: ManifestFile, format: Format): string[] {
  if (format === "hook") {
    const when = triggersOf(file).map(({ event, matcher }) => (matcher ? `${event} (${oneLine(matcher, 80)})` : event));
    return [when.length > 0 ? `runs on ${when.join(" and ")}` : "is a script that names no event, so no host runs it"];
  }
  if (format === "claude_code_plugin") {
    const names = pluginValues(file).map(({ section, name }) => `${section}.${oneLine(name, 60)}`);
    return [names.length > 0 ? `sets ${names.join(", ")}` : "is a plugin's file that turns nothing on"];
  }
  const text = normalized(file.content);
  if (file.executable || text.startsWith("#!")) return ["is a program"];
  if (format === "theme") return [];
  if (!PROSE.test(file.path)) return ["is not prose, and may be run or configure something that is"];
  const keys = [...new Set(suspectKeys(text))];
  return [
    ...(keys.length > 0
      ? [`has front matter that may grant tools or run commands: ${oneLine(keys.join(", "), 120)}`]
      : []),
    ...(/!`|(?:```|~~~)[ \t]*!/.test(text) ? ["may run a shell command when it is used"] : []),
  ];
}

/**
 * The most that any host might take for front matter, which is more than `splitFrontMatter` does: hosts read past
 * `...`, and accept what no YAML parser would. So this goes by lines, and a line that is not plain is suspect.
 */
function suspectKeys(text: string): string[] {
  const [first, ...lines] = text.trimStart().split(/[\n\u0085\u2028\u2029]/);
  if (!first?.startsWith("---")) return [];
  const filled = [first.slice(3), ...lines].filter((line) => !/^\s*(?:#|$)/.test(line));
  const end = filled.findIndex((line) => line.trimEnd() === "---");
  return filled.slice(0, end < 0 ? undefined : end).flatMap((line, place) => {
    if (place > 0 && /^(?:\s|- )/.test(line)) return GRANTING_KEY.exec(line)?.[1] ?? [];
    const key = /^([\w-]+) *:(?:\s|$)/.exec(line)?.[1];
    return key && HARMLESS_KEYS.has(key.replace(/[_-]/g, "").toLowerCase()) ? [] : (key ?? oneLine(line, 40));
  });
}
