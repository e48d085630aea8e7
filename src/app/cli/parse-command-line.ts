import { type ParseArgsConfig, parseArgs } from "node:util";
import type { Tool } from "../../core/tools/tool.ts";
import { hasCode, messageOf, UsageError } from "../../lib/errors.ts";
import { type Command, takesServer } from "./command.ts";
import { type Flag, flagsOf, formatsOf } from "./flags.ts";
import { readInput } from "./terminal.ts";

export interface CommandLine {
  input: Record<string, unknown>;
  help: boolean;
  /** Absent unless asked for. A command with a `format` argument of its own gets that in `input` too. */
  format: string | undefined;
  failOn?: string;
  server?: string;
}

// Stands before a value such as "- step one", which would otherwise be read as flags.
const SHIELD = "\0";
// Also what is meant as one: with other quotation marks, cut short, or as `[a,b]` after a shell took the marks off.
const JSON_LIST = /^\[\s*["'“‘{\\]|^\[[\d\s]*\]$|^\[[^[\],]*,[^[\]]*\]$/;

export function parseCommandLine(usage: Tool | Command, args: string[]): CommandLine {
  const flags = flagsOf(usage);
  const { values, positionals } = parse(usage, flags, args);
  if (values.help) return { input: {}, help: true, format: undefined };
  const given = new Map(flags.map((flag) => [flag, values[flag.name]]));
  for (const flag of (usage.positional ?? []).flatMap((key) => flags.filter((one) => one.key === key))) {
    if (given.get(flag) !== undefined || positionals.length === 0) continue;
    given.set(flag, flag.kind === "list" ? positionals.splice(0) : positionals.shift());
  }
  if (positionals.length > 0) {
    throw new UsageError(
      `Unexpected argument ${JSON.stringify(unshielded(positionals[0] ?? ""))}. Put text with spaces in quotes.`,
    );
  }
  const [piped, alsoPiped] = flags.filter((flag) => given.get(flag) === "-");
  if (alsoPiped)
    throw new UsageError(`Only one of ${piped?.name} and ${alsoPiped.name} can be read from standard input.`);
  const entries = [...given].flatMap(([flag, value]) =>
    value === undefined ? [] : [[flag.key, argumentOf(usage, flag, value)]],
  );
  const format = values.format?.toString().toLowerCase() ?? (values.json ? "json" : undefined);
  if (!flags.some(({ key }) => key === "format")) checkChoice("format", format, formatsOf(usage));
  const failOn = usage.failOn && values["fail-on"]?.toString().toLowerCase();
  checkChoice("fail-on", failOn, Object.keys(usage.failOn ?? {}));
  const place = (name: string) => values[name] && unshielded(String(values[name]));
  return {
    input: {
      project: place("project"),
      project_id: place("project-id"),
      cwd: place("cwd"),
      ...Object.fromEntries(entries),
    },
    help: false,
    format,
    failOn,
    server: (takesServer(usage) && place("server")) || undefined,
  };
}

function argumentOf(usage: Tool | Command, flag: Flag, value: unknown): unknown {
  if ("effect" in usage) return convert(flag, value);
  if (value === "-") return dashOf(usage, flag);
  // File names, and the words of a line being completed, are never JSON.
  if (Array.isArray(value) && usage.positional?.includes(flag.key))
    return value.map((one) => choiceOf(flag, unshielded(one)));
  return convert(flag, value);
}

/** A command's arguments are names and paths, so text from standard input would be taken for one. */
function dashOf({ streams = [] }: Pick<Command, "streams">, { key, name }: Flag): string {
  if (streams.includes(key)) return "-";
  throw new UsageError(`${name} cannot be "-" here. Give the name or path itself.`);
}

function checkChoice(name: string, given: string | undefined, choices: string[]): void {
  if (given === undefined || choices.includes(given)) return;
  throw new UsageError(`--${name} must be ${choices.join(" or ")}, not ${JSON.stringify(given)}.`);
}

function parse(usage: Tool | Command, flags: Flag[], args: string[]): ReturnType<typeof parseArgs<ParseArgsConfig>> {
  const { short = {}, failOn, takesNoProject } = usage;
  const options: NonNullable<ParseArgsConfig["options"]> = {
    help: { type: "boolean", short: "h" },
    json: { type: "boolean" },
    ...(failOn && { "fail-on": { type: "string" } }),
    ...(!takesNoProject && { project: { type: "string" }, "project-id": { type: "string" } }),
    ...(takesServer(usage) && { server: { type: "string" } }),
    format: { type: "string" },
    cwd: { type: "string" },
  };
  for (const { key, name, kind } of flags) {
    options[name] = {
      type: kind === "boolean" ? "boolean" : "string",
      multiple: kind === "list",
      ...(short[key] && { short: short[key] }),
    };
  }
  const shielded = args.map((arg) => (/^-(?:[^=]*\s|\d)/.test(arg) ? SHIELD + arg : arg));
  try {
    const parsed = parseArgs({ args: shielded, options, allowPositionals: true, allowNegative: true, tokens: true });
    for (const token of parsed.tokens) {
      if (token.kind !== "option" || token.name === "format") continue;
      // Only the last value would count, and the others would be dropped without a word.
      const kept = parsed.values[token.name];
      if (typeof kept === "string" && kept !== token.value)
        throw new UsageError(`--${token.name} takes one value, and was given several.`);
    }
    return parsed;
  } catch (error) {
    if (!hasCode(error, "ERR_PARSE_ARGS_UNKNOWN_OPTION", "ERR_PARSE_ARGS_INVALID_OPTION_VALUE")) throw error;
    const [problem = ""] = messageOf(error).split(/\.\s/);
    const guidance = 'Text that starts with a dash goes after "--", or joins its flag: --title=-x.';
    throw new UsageError(`${problem}.`, /ambiguous|Unknown option '-[^-]/.test(problem) ? { guidance } : {});
  }
}

function convert(flag: Flag, value: unknown): unknown {
  if (Array.isArray(value)) return value.flatMap((one) => itemsIn(flag, unshielded(one)));
  if (typeof value !== "string") return value;
  const text = unshielded(value);
  if (flag.kind === "number") return text.trim() === "" || Number.isNaN(Number(text)) ? text : Number(text);
  const file = text === "-" ? text : flag.kind === "json" && text.startsWith("@") && text.slice(1);
  const content = file ? readInput(file, flag.name) : text;
  if (flag.kind !== "json") return choiceOf(flag, content);
  try {
    return JSON.parse(content);
  } catch (error) {
    throw new UsageError(`--${flag.name} is not valid JSON: ${messageOf(error)}.`);
  }
}

/** A list's flag takes one item, or a JSON array of them. Other text in brackets, such as `[id].ts`, is one item. */
function itemsIn(flag: Flag, text: string): unknown[] {
  if (!JSON_LIST.test(text.trim())) return [choiceOf(flag, text)];
  try {
    const items: unknown[] = JSON.parse(text.trim());
    return items.map((item) => (typeof item === "object" ? item : choiceOf(flag, String(item))));
  } catch (error) {
    throw new UsageError(`--${flag.name} looks like a JSON list, but is not valid JSON: ${messageOf(error)}.`, {
      guidance: `Repeat the flag for each item, or write '["a","b"]'.`,
    });
  }
}

function choiceOf({ choices }: Flag, text: string): string | number {
  return choices?.find((choice) => String(choice).toLowerCase() === text.toLowerCase()) ?? text;
}

function unshielded(arg: string): string {
  return arg.startsWith(SHIELD) ? arg.slice(1) : arg;
}
