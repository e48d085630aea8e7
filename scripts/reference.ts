import { toolsOf } from "../src/app/catalog/profiles.ts";
import type { Offered } from "../src/app/cli/command.ts";
import { commandHelp } from "../src/app/cli/help.ts";
import { offeredByTopic, TOPICS } from "../src/app/cli/topics.ts";
import { PROFILE_NAMES, SETTINGS, type Setting } from "../src/core/projects/settings.ts";

const INTRODUCTION = `# Reference

Every command and tool. \`npm run reference\` writes this page from the catalog.

A tool is a command too, with hyphens for underscores in its name and arguments. A terminal gets text and a pipe gets
JSON; \`--format\` chooses. \`--project\` names another project than the working folder's. A list repeats its flag or
takes a JSON array, and \`-\` reads a tool's argument from standard input. \`--\` ends the flags. The exit code is 0 for success, 1 for a refusal or failure, and 2 for a usage
error.`;

export async function referencePage(): Promise<string> {
  const profiles = await Promise.all(
    PROFILE_NAMES.map(async (name) => ({ name, tools: await toolsOf(name, () => true, true) })),
  );
  const entryOf = ({ name, usage, tool }: Offered): string => {
    const toolName = name.replaceAll("-", "_");
    const offering = profiles.filter(({ tools }) => tools.has(toolName)).map((profile) => profile.name);
    const where = tool?.scope ? `Needs a hub (scope \`${tool.scope}\`)` : tool?.localOnly && "Local only";
    const facts = tool && [
      offering.length > 0
        ? `Tool \`${toolName}\` in ${offering.join(", ")}`
        : `For ${tool.supervisorOnly ? "a supervisor" : "people"} only, never over MCP`,
      `Effect: ${tool.effect}`,
      where,
    ];
    const help = commandHelp(name, usage, tool !== undefined, { common: false });
    return [`### ${name}`, facts && `${facts.filter(Boolean).join(". ")}.`, `\`\`\`text\n${help}\n\`\`\``]
      .filter(Boolean)
      .join("\n\n");
  };
  const topics = [...(await offeredByTopic())].map(([topic, offered]) =>
    [`## ${TOPICS[topic].title}`, ...offered.map(entryOf)].join("\n\n"),
  );
  const settings = Object.entries<Setting>(SETTINGS).map(
    ([key, { scope, default: fallback, description }]) =>
      `| \`${key}\` | ${scope} | ${fallback === "" ? "" : `\`${fallback}\``} | ${description} |`,
  );
  const table = ["| Key | Holds for | Default | Meaning |", "|---|---|---|---|", ...settings].join("\n");
  return `${[INTRODUCTION, ...topics, "## Settings", "Change them with `precedent config set <key> <value>`.", table].join("\n\n")}\n`;
}
