import type { Usage } from "../tools/tool.ts";
import type { Offered } from "./command.ts";
import { type Flag, flagsOf, formatsOf } from "./flags.ts";
import { table, WIDTH, wrap } from "./table.ts";
import { offeredByTopic } from "./topics.ts";

const EVERYDAY = "adopt import check-decision check-diff get-context search-decisions note status doctor".split(" ");

/** The everyday commands described and the others by name, or with `all` every one described. */
export async function overviewHelp(all: boolean): Promise<string> {
  const topics = [...(await offeredByTopic())];
  const named = (members: Offered[]): string =>
    wrap(members.map(({ name }) => name).join(", "), WIDTH - 2)
      .map((line) => `  ${line}`)
      .join("\n");
  const everyday = EVERYDAY.flatMap((name) =>
    topics.flatMap(([, members]) => members.filter((one) => one.name === name)),
  );
  return [
    "Precedent puts what your team already decided, tried and ruled out in front of a coding agent.",
    "Usage: precedent <command> [arguments]",
    ...topics.map(([title, members]) => `${title}\n${all ? described(members) : named(members)}`),
    `Start with these\n${described(everyday)}`,
    "`precedent <command> --help` gives arguments and examples, and `precedent help --all` describes all.",
  ].join("\n\n");
}

export function described(members: Offered[]): string {
  return table(members.map(({ name, usage }) => [name, usage.description.split(/(?<=\.) /)[0] ?? ""]));
}

export function commandHelp(name: string, usage: Usage, isTool: boolean, { common: withCommon = true } = {}): string {
  const flags = flagsOf(usage);
  const positional = (usage.positional ?? []).flatMap((key) => flags.filter((flag) => flag.key === key));
  const slots = positional.map(({ name, required, kind }) =>
    required ? `<${name}>` : `[${name}${kind === "list" ? "..." : ""}]`,
  );
  const named = flags
    .filter((flag) => !positional.includes(flag))
    .map((flag) => [signatureOf(flag, usage.short?.[flag.key]), noteOf(flag, true)]);
  if (usage.failOn) named.push([`--fail-on <${Object.keys(usage.failOn).join("|")}>`, "Exit 1 on such a finding"]);
  const common = [
    ...(usage.takesNoProject ? [] : [["--project <name or id>", "Another project than the one in this folder"]]),
    isTool
      ? [`--format <${formatsOf(usage).join("|")}>`, "By default a terminal gets text and a pipe gets JSON"]
      : ["--json", "Print JSON instead of text"],
  ].filter(([signature]) => !flags.some((flag) => signature?.startsWith(`--${flag.name} `)));
  const options = withCommon || usage.formats ? [...named, ...common] : named;
  return [
    wrap(usage.description, WIDTH).join("\n"),
    `Usage: ${["precedent", name, ...slots, "[options]"].join(" ")}`,
    positional.length > 0 && `Arguments\n${table(positional.map((flag) => [flag.name, noteOf(flag, false)]))}`,
    options.length > 0 && `Options\n${table(options)}`,
    `Examples\n${usage.examples.map((example) => `  precedent ${name} ${example}`.trimEnd()).join("\n")}`,
  ]
    .filter(Boolean)
    .join("\n\n");
}

function signatureOf({ name, kind, fallback }: Flag, short: string | undefined): string {
  const value = { text: " <text>", number: " <n>", list: " <text>", json: " <json>", boolean: "" }[kind];
  return `${short ? `-${short}, ` : ""}--${fallback === true ? "no-" : ""}${name}${value}`;
}

function noteOf({ description, choices, kind, required, fallback }: Flag, isNamed: boolean): string {
  const notes = [
    description,
    choices && `One of: ${choices.join(", ")}`,
    kind === "list" && isNamed && "Repeat it for more",
    kind === "json" && "JSON, @file, or - for standard input",
    required && isNamed && "Required",
    fallback !== undefined && typeof fallback !== "boolean" && !Array.isArray(fallback) && `Default: ${fallback}`,
  ];
  return notes.filter(Boolean).join(". ");
}
