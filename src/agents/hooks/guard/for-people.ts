import { resolve } from "node:path";
import type { Home } from "../../../core/projects/home.ts";
import type { HookInput } from "../../hosts/hook-protocol.ts";
import { mayNeedPerson } from "./may-matter.ts";

/** An act that only a person should decide on. */
export interface ForPeople {
  /** Our command's name, without the arguments, which may hold a secret. */
  name: string;
  /** Follows "It would". */
  effect: string;
}

const OUR_PROGRAM = /(?:^|[\\/])precedent(?:-mcp)?(?:@[\w.-]+|\.c?js|\.cmd|\.exe)?$/i;
const LAUNCHER = /^(?:node|bun|deno|npx|bunx|pnpx|npm|pnpm|yarn)$/;
const WEAKENS_GUARD = "switch off or weaken Precedent's guard";

/** By the start of a command line, with dashes for underscores. */
const EFFECTS: [RegExp, string][] = [
  [/^approve\b/, "approve what waits for a person"],
  [/^ui /, "open the pages on which proposals are approved, and learn their link"],
  [/^reject\b/, "reject what waits for a person"],
  [/^purge\b|^(?:adopt|setup) .*--purge/, "erase part of the record for good"],
  [/^mark-wrong (?!.*--undo)/, "keep a hit from coming back"],
  [/^(?:adopt|setup) .*--remove\b/, WEAKENS_GUARD],
  [
    /^config (?!.*hooks\.guard (?:--value )?block|.*hooks\.enabled (?:--value )?(?:true|on|yes|1)\b).*\bset .*hooks\.(?:guard|enabled|deadline-ms)\b/,
    WEAKENS_GUARD,
  ],
  [/^config .*\bunset .*hooks\.guard\b/, WEAKENS_GUARD],
  [/^config .*\b(?:un)?set .*decisions\.approval\b(?!.* queue\b)/, "let proposals take effect without a person"],
];

export async function forPeopleIn({ act, cwd }: HookInput, home: Home): Promise<ForPeople | undefined> {
  const settingsFile = { name: "config.json", effect: "change Precedent's settings, which hold the guard's" };
  if (act?.kind === "edit")
    return act.files.some(({ path }) => resolve(cwd, path) === home.configFile) ? settingsFile : undefined;
  if (act?.kind !== "command" || !mayNeedPerson(act.command)) return undefined;

  const { commandsIn } = await import("../../../record/dependencies/shell.ts");
  for (const { words, writes } of commandsIn(act.command)) {
    const written = writes?.path.replace(
      /^(?:.*\/)?(?:~|\$\{?HOME\}?)\/\.precedent|^(?:.*\/)?\$\{?PRECEDENT_HOME\}?/,
      () => home.path,
    );
    if (written && resolve(cwd, written) === home.configFile) return settingsFile;
    const at = words.findIndex((word) => OUR_PROGRAM.test(word));
    if (at < 0 || (at > 0 && !LAUNCHER.test(words[0] ?? ""))) continue;
    const args = words.slice(at + 1).filter((word) => word !== "--" && !OUR_PROGRAM.test(word));
    if (args.some((word) => /^(?:--help|-h|--dry-run)$/.test(word))) continue;
    const line = `${args.join(" ").toLowerCase().replaceAll("_", "-").replaceAll("=", " ")} `;
    const effect = EFFECTS.find(([start]) => start.test(line))?.[1];
    if (effect) return { name: `precedent ${/^[a-z-]+/.exec(line)}`, effect };
  }
  return undefined;
}
