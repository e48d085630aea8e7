import { spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import * as v from "valibot";
import { Refusal } from "../../../lib/errors.ts";
import { oneLine } from "../../../lib/text.ts";
import { FILE_READERS, type Rule, ruleText, runsCommands, writesFiles } from "../driver/allow.ts";
import type { Confinement, Conversation, Heard, HostDriver, RunOptions } from "../driver/driver.ts";
import { guardHook } from "../driver/guard-hook.ts";
import { NO_SPEND, plus } from "../driver/spend.ts";
import { requireVersion } from "../driver/version.ts";
import { STOP_OPENING } from "../hook-protocol.ts";
import { isWithin } from "../inside.ts";
import { claudeHooks } from "./hooks.ts";

/** The oldest that passed the tests of the sandbox. 2.1.290 knows every setting, yet leaves a folder `home [1]` open. */
const OLDEST_VERSION = "2.1.358";

const COUNT = v.nullish(v.number(), 0);

const EVENT = v.variant("type", [
  v.object({
    type: v.literal("system"),
    subtype: v.literal("init"),
    session_id: v.string(),
    model: v.optional(v.string()),
    mcp_servers: v.array(v.object({ name: v.string(), status: v.string() })),
  }),
  v.object({
    type: v.literal("assistant"),
    parent_tool_use_id: v.nullish(v.string()),
    message: v.object({
      id: v.string(),
      content: v.array(v.object({ text: v.optional(v.string()) })),
      usage: v.object({
        input_tokens: COUNT,
        cache_creation_input_tokens: COUNT,
        output_tokens: COUNT,
      }),
    }),
  }),
  v.object({
    type: v.literal("user"),
    message: v.object({ content: v.array(v.object({ tool_use_id: v.string(), content: v.string() })) }),
  }),
  v.object({
    type: v.literal("stream_event"),
    parent_tool_use_id: v.nullish(v.string()),
    event: v.object({ type: v.literal("message_delta"), usage: v.object({ output_tokens: COUNT }) }),
  }),
  v.object({
    type: v.literal("result"),
    subtype: v.string(),
    is_error: v.boolean(),
    result: v.nullish(v.string()),
    errors: v.optional(v.array(v.string()), []),
    total_cost_usd: COUNT,
    modelUsage: v.optional(
      v.record(
        v.string(),
        v.object({
          inputTokens: COUNT,
          cacheCreationInputTokens: COUNT,
          outputTokens: COUNT,
        }),
      ),
      {},
    ),
    permission_denials: v.optional(
      v.array(v.object({ tool_name: v.string(), tool_use_id: v.optional(v.string(), "") })),
      [],
    ),
  }),
]);

/** A server whose tools come from the discovery cache is `pending` until the first call. */
const USABLE = ["connected", "pending"];

type Event<Type> = Extract<v.InferOutput<typeof EVENT>, { type: Type }>;

class ClaudeConversation implements Conversation {
  readonly heard: Heard = { spend: NO_SPEND, denied: new Set() };
  readonly #options: RunOptions;
  /** A message comes once for each of its parts, with the same usage. */
  readonly #counted = new Set<string>();
  /** The output counted for the latest message of the model, and of each subagent. */
  readonly #output = new Map<string, number>();
  /** The calls that our own guard stopped, which no `--allow` would have let through. */
  readonly #stopped = new Set<string>();
  #session: string | undefined;
  #disconnected: string | undefined;

  constructor(options: RunOptions) {
    this.#options = options;
  }

  nextTurn(confinement: Confinement | undefined): ReturnType<Conversation["nextTurn"]> {
    const { endpoints, token, rules, model, maxCostUsd, args, folder, tokenPaths, guard } = this.#options;
    // In a file, since Claude Code's shell sees the whole environment and anyone can list arguments.
    const config = join(folder, "mcp.json");
    const headers = { Authorization: `Bearer ${token}` };
    const servers = endpoints.map(({ name, url }) => [name, { type: "http", url, headers, alwaysLoad: true }]);
    writeFileSync(config, JSON.stringify({ mcpServers: Object.fromEntries(servers) }), { mode: 0o600 });
    const served = (which: "tools" | "withheld"): string[] =>
      endpoints.flatMap((endpoint) => endpoint[which].map((tool) => `mcp__${endpoint.name}__${tool}`));
    const { granted = [], hidden = [], open } = confinement ?? {};
    const allow = [...served("tools"), ...rules.flatMap(confined), ...granted.map(readRule)];
    // File tools run outside the sandbox, and reach only the working folder and what is allowed.
    const inReach = hidden.filter((path) => [open, ...granted].some((one) => one && isWithin(path, one)));
    const unreadable = [...tokenPaths, ...inReach.filter((path) => !(open && isWithin(open, path)))];
    // A tool that is denied is also not shown.
    const deny = [...served("withheld"), "Bash(git push:*)", ...unreadable.map(readRule)];
    const sandbox = confinement && runsCommands(rules) ? sandboxOf(confinement) : undefined;
    const settings = join(folder, "settings.json");
    const hook = guard && guardHook(claudeHooks, guard);
    const hooks = hook && { [hook.event]: [{ matcher: hook.matcher, hooks: [hook.fields] }] };
    writeFileSync(settings, JSON.stringify({ permissions: { allow, deny }, sandbox, hooks }));
    return {
      args: [
        ...["--print", "--output-format", "stream-json", "--verbose", "--include-partial-messages"],
        ...["--mcp-config", config, "--strict-mcp-config", "--setting-sources", "", "--disable-slash-commands"],
        ...["--settings", settings, "--permission-mode", "dontAsk"],
        ...["--tools", [...new Set(rules.map(({ tool }) => tool))].join(",")],
        ...["--max-budget-usd", String(maxCostUsd - this.heard.spend.cost_usd)],
        ...(model ? ["--model", model] : []),
        ...(this.#session ? ["--resume", this.#session] : []),
        ...args,
      ],
      // The operator's own notes on the repository are not the agent's.
      env: { CLAUDE_CODE_DISABLE_AUTO_MEMORY: "1" },
    };
  }

  hear(given: unknown): void {
    const { success, output: event } = v.safeParse(EVENT, given);
    if (!success) return;
    if (event.type === "system") this.#started(event);
    else if (event.type === "assistant") this.#spoke(event);
    else if (event.type === "stream_event") this.#finishedSpeaking(event);
    else if (event.type === "user") this.#gotResults(event);
    else this.#ended(event);
  }

  #gotResults({ message }: Event<"user">): void {
    for (const { tool_use_id: id, content } of message.content)
      if (content.includes(STOP_OPENING)) this.#stopped.add(id);
  }

  /** Claude Code carries on without a server that it cannot reach. */
  #started({ session_id, model, mcp_servers: servers }: Event<"system">): void {
    this.#session = session_id;
    this.heard.model = model;
    this.#disconnected = this.#options.endpoints.find(
      ({ name }) => !servers.some((server) => server.name === name && USABLE.includes(server.status)),
    )?.name;
    if (this.#disconnected)
      this.heard.ending = { kind: "failed", reason: `It could not connect to the hub's ${this.#disconnected} tools.` };
  }

  #spoke({ message: { id, content, usage }, parent_tool_use_id: subagent }: Event<"assistant">): void {
    if (!subagent) this.heard.message = content.findLast(({ text }) => text)?.text ?? this.heard.message;
    if (this.#counted.has(id)) return;
    this.#counted.add(id);
    this.#output.set(subagent ?? "", usage.output_tokens);
    this.heard.spend = plus(this.heard.spend, {
      tokens_in: usage.input_tokens + usage.cache_creation_input_tokens,
      tokens_out: usage.output_tokens,
      cost_usd: 0,
    });
  }

  /** A message has the usage from when it began. Only the end of its stream says how much the model wrote. */
  #finishedSpeaking({ event: { usage }, parent_tool_use_id: subagent }: Event<"stream_event">): void {
    const more = Math.max(0, usage.output_tokens - (this.#output.get(subagent ?? "") ?? 0));
    this.#output.set(subagent ?? "", usage.output_tokens);
    this.heard.spend = plus(this.heard.spend, { ...NO_SPEND, tokens_out: more });
  }

  /**
   * A result's totals are the whole session's, so the last one counts, unless a crash has left it with none. An API error
   * is a `success` with `is_error`.
   */
  #ended(event: Event<"result">): void {
    const { heard } = this;
    const totals = Object.values(event.modelUsage).map((usage) => ({
      tokens_in: usage.inputTokens + usage.cacheCreationInputTokens,
      tokens_out: usage.outputTokens,
      cost_usd: 0,
    }));
    const cost = Math.max(event.total_cost_usd, heard.spend.cost_usd);
    heard.spend = { ...(totals.length > 0 ? totals.reduce(plus) : heard.spend), cost_usd: cost };
    for (const { tool_name, tool_use_id: id } of event.permission_denials)
      if (!this.#stopped.has(id)) heard.denied.add(tool_name);
    if (this.#disconnected) return;
    if (event.subtype === "error_max_budget_usd") heard.ending = { kind: "over_budget" };
    else if (!event.is_error) heard.ending = { kind: "finished" };
    else heard.ending = { kind: "failed", reason: event.result || event.errors.join(" ") || event.subtype };
  }
}

/**
 * Claude Code judges every file tool by the rules for `Read` and `Edit` alone. A bare one would reach the whole disk, and
 * reading the working folder needs none.
 */
function confined(rule: Rule): string[] {
  const { tool, narrowing } = rule;
  if (FILE_READERS.includes(tool)) return narrowing ? [`Read(${narrowing})`] : [];
  return [writesFiles(rule) ? `Edit(${narrowing ?? "./**"})` : ruleText(rule)];
}

/** A rule's path is a pattern, in which `[1]` would stand for `1`. */
function readRule(path: string): string {
  return `Read(/${path.replace(/[*?[]/g, "[$&]")})`;
}

/** The model cannot ask its way out, and without a sandbox Claude Code does not start. */
function sandboxOf({ open, hidden, readable, readOnly, variables }: Confinement): object {
  return {
    enabled: true,
    failIfUnavailable: true,
    allowUnsandboxedCommands: false,
    // Or `Bash(npm test:*)` would allow every command.
    autoAllowBashIfSandboxed: false,
    network: { strictAllowlist: true },
    filesystem: { denyRead: hidden, allowRead: [open, ...readable], denyWrite: readOnly },
    credentials: { envVars: variables.hidden.map((name) => ({ name, mode: "deny" })) },
  };
}

export const driver: HostDriver = {
  check(rules, confinement, executable) {
    if (!confinement || !runsCommands(rules)) return;
    requireVersion(executable, OLDEST_VERSION);
    if (process.platform !== "linux") return;
    const probe = ["--ro-bind", "/", "/", "--unshare-net", "--unshare-pid", "--proc", "/proc", "socat", "-V"];
    const { status, stderr } = spawnSync("bwrap", probe, { encoding: "utf8" });
    if (status === 0) return;
    const reason = oneLine(stderr?.trim() || "bwrap is not on the PATH", 300);
    throw new Refusal("no_sandbox", `The model's shell needs a sandbox, which does not start here: ${reason}`, {
      guidance: "Install bubblewrap and socat. In a container of the agent's own, pass --no-sandbox instead.",
    });
  },
  converse: (options) => new ClaudeConversation(options),
};
