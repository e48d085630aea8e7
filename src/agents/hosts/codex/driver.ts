import { closeSync, existsSync, fstatSync, openSync, readdirSync, readSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import * as v from "valibot";
import { UsageError } from "../../../lib/errors.ts";
import { DAY_MS } from "../../../lib/time.ts";
import { FILE_READERS, ruleText, writers } from "../driver/allow.ts";
import type { Confinement, Conversation, Heard, HostDriver, RunOptions } from "../driver/driver.ts";
import { guardHook } from "../driver/guard-hook.ts";
import { NO_SPEND, type Spend } from "../driver/spend.ts";
import { requireVersion } from "../driver/version.ts";
import { codexHooks } from "./hooks.ts";
import { checkPaths, sandboxOf } from "./sandbox.ts";
import { snakeCase, trustHash } from "./trust.ts";

/** The oldest that passed the tests of the sandbox. */
const OLDEST_VERSION = "0.177.4";
const TOKEN_VARIABLE = "PRECEDENT_RUN_TOKEN";

const USAGE = v.object({
  input_tokens: v.number(),
  cached_input_tokens: v.optional(v.number(), 0),
  output_tokens: v.number(),
});

const EVENT = v.variant("type", [
  v.object({ type: v.literal("thread.started"), thread_id: v.string() }),
  v.object({
    type: v.literal("item.completed"),
    item: v.object({ type: v.literal("agent_message"), text: v.string() }),
  }),
  v.object({ type: v.literal("turn.completed"), usage: USAGE }),
  v.object({ type: v.literal("turn.failed"), error: v.object({ message: v.string() }) }),
]);

const LOG_ENTRY = v.pipe(
  v.string(),
  v.parseJson(),
  v.object({
    payload: v.union([
      v.object({ type: v.literal("token_count"), info: v.object({ total_token_usage: USAGE }) }),
      v.object({ model: v.string() }),
    ]),
  }),
);

class CodexConversation implements Conversation {
  readonly heard: Heard = { spend: NO_SPEND, denied: new Set() };
  readonly #options: RunOptions;
  #thread: string | undefined;
  #log: string | undefined;
  #logOffset = 0;

  constructor(options: RunOptions) {
    this.#options = options;
  }

  nextTurn(confinement: Confinement | undefined): ReturnType<Conversation["nextTurn"]> {
    const { endpoints, token, rules, model, args, guard } = this.#options;
    const has = (...tools: string[]): boolean => rules.some(({ tool }) => tools.includes(tool));
    const text = JSON.stringify;
    const settings = [
      'approval_policy="never"',
      ...(confinement
        ? sandboxOf(confinement, writers(rules).length > 0)
        : ['default_permissions=":danger-full-access"']),
      `shell_environment_policy.exclude=${text([TOKEN_VARIABLE])}`,
      // Codex reads files through its shell.
      `features.shell_tool=${has("Bash", ...FILE_READERS)}`,
      `features.view_image=${has("Read")}`,
      ...["apps", "plugins", "goals", "shell_snapshot"].map((feature) => `features.${feature}=false`),
      ...hookSettings(guard),
      ...(has("WebSearch", "WebFetch") ? [] : ['web_search="disabled"']),
      ...endpoints.map(
        ({ name, url, tools }) =>
          `mcp_servers.${name}={url=${text(url)},enabled_tools=${text(tools)},bearer_token_env_var="${TOKEN_VARIABLE}",default_tools_approval_mode="approve",required=true}`,
      ),
    ];
    return {
      args: [
        ...["exec", "--json", "--ignore-user-config", "--ignore-rules", "--skip-git-repo-check"],
        ...settings.flatMap((setting) => ["-c", setting]),
        ...(model ? ["--model", model] : []),
        ...args,
        ...(this.#thread ? ["resume", this.#thread] : []),
        "-",
      ],
      env: { [TOKEN_VARIABLE]: token },
    };
  }

  hear(given: unknown): void {
    const { success, output: event } = v.safeParse(EVENT, given);
    if (!success) return;
    if (event.type === "thread.started") this.#thread = event.thread_id;
    else if (event.type === "item.completed") this.heard.message = event.item.text;
    else if (event.type === "turn.failed") this.heard.ending = { kind: "failed", reason: event.error.message };
    else Object.assign(this.heard, { spend: spendOf(event.usage), ending: { kind: "finished" } });
  }

  /** Events name no model, and give the usage only after a turn that succeeds. The session's log has both all along. */
  refresh(): void {
    this.#log ??= this.#thread && logOf(this.#thread);
    if (!this.#log || !existsSync(this.#log)) return;
    const file = openSync(this.#log, "r");
    const added = Buffer.alloc(Math.max(0, fstatSync(file).size - this.#logOffset));
    readSync(file, added, { position: this.#logOffset });
    closeSync(file);
    const lines = added.subarray(0, added.lastIndexOf("\n") + 1);
    this.#logOffset += lines.length;
    for (const line of lines.toString().split("\n")) {
      const entry = /"(?:token_count|turn_context)"/.test(line) ? v.safeParse(LOG_ENTRY, line) : undefined;
      if (!entry?.success) continue;
      const { payload } = entry.output;
      if ("model" in payload) this.heard.model = payload.model;
      else this.heard.spend = spendOf(payload.info.total_token_usage);
    }
  }
}

/** Codex runs only the hooks that are trusted. Without the user's configuration, that is ours alone. */
function hookSettings(guard: string[] | undefined): string[] {
  if (!guard) return ["features.hooks=false"];
  const hook = guardHook(codexHooks, guard);
  const fields = Object.entries(hook.fields).map(([key, value]) => `${key}=${JSON.stringify(value)}`);
  return [
    "features.hooks=true",
    `hooks.${hook.event}=[{matcher="${hook.matcher}",hooks=[{${fields.join(",")}}]}]`,
    `hooks.state={"/<session-flags>/config.toml:${snakeCase(hook.event)}:0:0"={trusted_hash="${trustHash(hook)}"}}`,
  ];
}

/** Logs are filed by the local date on which their session began. */
function logOf(thread: string): string | undefined {
  const sessions = join(process.env.CODEX_HOME || join(homedir(), ".codex"), "sessions");
  return [new Date(), new Date(Date.now() - DAY_MS)]
    .map((day) => [day.getFullYear(), day.getMonth() + 1, day.getDate()].map((part) => String(part).padStart(2, "0")))
    .map((parts) => join(sessions, ...parts))
    .flatMap((folder) => (existsSync(folder) ? readdirSync(folder).map((name) => join(folder, name)) : []))
    .find((file) => file.endsWith(`${thread}.jsonl`));
}

function spendOf({ input_tokens, cached_input_tokens: cached, output_tokens }: v.InferOutput<typeof USAGE>): Spend {
  return { tokens_in: input_tokens - cached, tokens_out: output_tokens, cost_usd: 0 };
}

export const driver: HostDriver = {
  check(rules, confinement, executable) {
    const narrowed = rules.find(({ narrowing }) => narrowing);
    if (narrowed) {
      throw new UsageError(
        `Codex cannot be held to ${ruleText(narrowed)}: it has a sandbox, and no rules for a tool.`,
        {
          guidance: `Allow ${narrowed.tool} whole, or use --host claude.`,
        },
      );
    }
    if (!confinement) return;
    checkPaths(confinement);
    requireVersion(executable, OLDEST_VERSION);
  },
  converse: (options) => new CodexConversation(options),
};
