import type { Usage } from "../../core/tools/tool.ts";
import { type Offered, takesServer } from "./command.ts";
import { type Flag, flagsOf, formatsOf } from "./flags.ts";
import { inCommandSpelling } from "./spelling.ts";
import { table, WIDTH, wrap } from "./table.ts";
import { offeredByTopic, TOPIC_NAMES, TOPICS } from "./topics.ts";

const EVERYDAY: Record<string, string> = {
  adopt: "Start here: make this repository a project and wire your agents to it",
  import: "Bring in an ADR log, a Memory Bank, OpenSpec specs or a Nauro project",
  "check-decision": "Find what the team decided or ruled out about an approach",
  "check-diff": "Check your changes against the decisions",
  "search-decisions": "Search the decisions",
  note: "Jot down a decision or a question",
  inbox: "List what waits for a person",
  ui: "Read and review the record in a browser",
  status: "Show what the record holds and how each agent host is wired",
  doctor: "Find what is wrong, and say how to mend it",
};

/** One screen, for which no command has to be loaded. */
export function overviewHelp(): string {
  return [
    "Precedent puts what your team already decided, tried and ruled out in front of a coding agent.",
    "Usage: precedent <command> [arguments]",
    `Everyday commands\n${table(Object.entries(EVERYDAY))}`,
    `More commands, with \`precedent help <topic>\`\n${table(TOPIC_NAMES.map((name) => [name, TOPICS[name].title]))}`,
    "`precedent <command> --help` gives arguments and examples. `precedent help --all` lists every command.",
  ].join("\n\n");
}

/** The commands of one topic, or of all for `--all`. Nothing for any other word. */
export async function topicHelp(word: string): Promise<string | undefined> {
  if (word !== "--all" && !Object.hasOwn(TOPICS, word)) return undefined;
  const topics = [...(await offeredByTopic())].filter(([name]) => word === "--all" || name === word);
  const forPeople = (members: Offered[]): Offered[] => members.filter(({ tool }) => !tool?.supervisorOnly);
  return topics.map(([name, members]) => `${TOPICS[name].title}\n${described(forPeople(members))}`).join("\n\n");
}

export function described(members: Offered[]): string {
  return table(
    members.map(({ name, usage }) => [name, inCommandSpelling(usage.description.split(/(?<=\.) /)[0] ?? "")]),
  );
}

export function commandHelp(name: string, usage: Usage, isTool: boolean, { common: withCommon = true } = {}): string {
  const flags = flagsOf(usage).map((flag) => ({
    ...flag,
    description: flag.description && inCommandSpelling(flag.description, usage),
  }));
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
    ...(takesServer(usage) ? [["--server <URL>", "Another hub than this folder's, or one of several"]] : []),
    isTool
      ? [`--format <${formatsOf(usage).join("|")}>`, "By default a terminal gets text and a pipe gets JSON"]
      : ["--json", "Print JSON instead of text"],
  ].filter(([signature]) => !flags.some((flag) => signature?.startsWith(`--${flag.name} `)));
  const options = withCommon || usage.formats ? [...named, ...common] : named;
  return [
    wrap(inCommandSpelling(usage.description, usage), WIDTH).join("\n"),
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
