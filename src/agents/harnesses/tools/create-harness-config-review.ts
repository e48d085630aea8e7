import { realpathSync } from "node:fs";
import { basename, extname } from "node:path";
import * as v from "valibot";
import { described, filledText } from "../../../core/tools/arguments.ts";
import { defineHubClientTool } from "../../../core/tools/hub-client-tool.ts";
import { quoteLine } from "../../../core/tools/quote.ts";
import { PrecedentError, Refusal } from "../../../lib/errors.ts";
import { withoutInvisibles } from "../../../lib/text.ts";
import { normalized, readTextFile } from "../../../lib/text-file.ts";
import { ConfigText, type Syntax } from "../../hosts/config/config-text.ts";
import { json } from "../../hosts/config/json.ts";
import { toml } from "../../hosts/config/toml.ts";
import { TARGET } from "../arguments.ts";
import { existingPath } from "../local/build.ts";
import { type Config, redact } from "../redact.ts";
import type submit from "./submit-harness-config-review.ts";

type Submitted = Awaited<ReturnType<typeof submit.run>>;

const SYNTAXES: Record<string, Syntax> = { ".json": json, ".jsonc": json, ".toml": toml };
const PROSE = [".md", ".mdc"];

export default defineHubClientTool({
  description:
    "Put a host's config file up for the team to review. Its secrets are redacted before it leaves this machine.",
  input: v.object({ source_tool: TARGET, config_path: described(filledText(4096), "A JSON, TOML or Markdown file") }),
  positional: ["source_tool", "config_path"],
  examples: ["claude ~/.claude/settings.json"],
  effect: "write",
  permission: "harness:write",
  async run({ source_tool, config_path: path }, { cwd, callHub }): Promise<Submitted> {
    const file = realpathSync(existingPath(cwd, path));
    const { config, report } = redact(configIn(file));
    const input = { source_tool, file_name: basename(path), config, redaction_report: report };
    return (await callHub("submit_harness_config_review", input)) as Submitted;
  },
  text: ({ assessment }) => withoutInvisibles(assessment),
});

/** Only what can be redacted by its keys, or is prose: any other file could be all secret and show no sign of it. */
function configIn(file: string): Config {
  const suffix = extname(file).toLowerCase();
  const syntax = SYNTAXES[suffix];
  if (!syntax && !PROSE.includes(suffix))
    throw new Refusal("not_a_config", `${quoteLine(file)} is not a JSON, TOML or Markdown file.`);
  const text = normalized(readTextFile(file) ?? "");
  try {
    return syntax ? (new ConfigText(syntax, text).get([]) as Config) : text;
  } catch (error) {
    if (!(error instanceof PrecedentError)) throw error;
    throw new Refusal("unreadable", `${quoteLine(file)} cannot be redacted. ${error.message}`);
  }
}
