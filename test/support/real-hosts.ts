import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { createInterface } from "node:readline";

/** Where a host runs: a scratch home folder, and the folder to start in. */
export interface Place {
  home: string;
  cwd: string;
  /** One more folder for PATH. */
  bin?: string;
  env?: Record<string, string>;
}

/** The pinned copy, never one from PATH. It is installed from test/wide/hosts/package.json. */
function installed(...path: string[]) {
  const folder = process.env.PRECEDENT_TEST_HOSTS;
  if (!folder) throw new Error("Run `npm ci --ignore-scripts` in test/wide/hosts and set PRECEDENT_TEST_HOSTS to it.");
  return join(folder, "node_modules", ...path);
}

export const claudeExecutable = () =>
  installed(`@anthropic-ai/claude-code-${process.platform}-${process.arch}`, "claude");
export const codexExecutable = () => installed("@openai/codex", "bin", "codex.js");

function bareEnvironment({ home, bin, env }: Place) {
  const TMPDIR = join(dirname(home), "tmp");
  mkdirSync(TMPDIR, { recursive: true });
  return {
    PATH: [bin, dirname(process.execPath), "/usr/bin", "/bin"].filter(Boolean).join(":"),
    HOME: home,
    TMPDIR,
    PRECEDENT_HOOK_DEADLINE_MS: "9000",
    ...env,
  };
}

export function claudeEnvironment(place: Place, model: { url: string }) {
  return {
    ...bareEnvironment(place),
    ANTHROPIC_BASE_URL: model.url,
    ANTHROPIC_API_KEY: "made-up-key",
    CLAUDE_CODE_MAX_RETRIES: "0",
    // It would go on without a server that takes five seconds to start, as one may on a busy machine.
    MCP_CONNECT_TIMEOUT_MS: "60000",
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
    DISABLE_TELEMETRY: "1",
    DISABLE_AUTOUPDATER: "1",
    DISABLE_ERROR_REPORTING: "1",
  };
}

export function codexEnvironment(place: Place) {
  const CODEX_HOME = join(place.home, ".codex");
  mkdirSync(CODEX_HOME, { recursive: true });
  return { ...bareEnvironment(place), CODEX_HOME, SCRIPTED_KEY: "made-up-key" };
}

/** Flags that point Codex at the scripted model, so that its config.toml holds only what the test put there. */
export function codexFlags(model: { url: string }) {
  return [
    'model_provider="scripted"',
    `model_providers.scripted={name="scripted",base_url="${model.url}/v1",env_key="SCRIPTED_KEY",wire_api="responses",request_max_retries=0,stream_max_retries=0}`,
    // It would go on without a server that takes a second to start.
    "mcp_optional_startup_grace_ms=0",
    "check_for_update_on_startup=false",
    "analytics.enabled=false",
    "feedback.enabled=false",
    "features.plugins=false",
    "features.apps=false",
    // Its sandbox makes and removes folders in each place that it may write to, and other tests share /tmp.
    "sandbox_workspace_write.exclude_slash_tmp=true",
  ].flatMap((setting) => ["-c", setting]);
}

function run(program: string, args: string[], cwd: string, env): Promise<string> {
  return new Promise((resolve, reject) => {
    const child = execFile(program, args, { cwd, env, timeout: 100_000 }, (error, stdout) =>
      error ? reject(new Error(`${error.message}\n${stdout}`)) : resolve(stdout),
    );
    child.stdin.end();
  });
}

export function claude(place: Place, model, ...args: string[]) {
  return run(claudeExecutable(), args, place.cwd, claudeEnvironment(place, model));
}

export function codex(place: Place, model, ...args: string[]) {
  return run(codexExecutable(), [...codexFlags(model), ...args], place.cwd, codexEnvironment(place));
}

export function copilot(place: Place, model, ...args: string[]) {
  return run(installed(`@github/copilot-${process.platform}-${process.arch}`, "copilot"), args, place.cwd, {
    COPILOT_PROVIDER_BASE_URL: `${model.url}/v1`,
    COPILOT_PROVIDER_TYPE: "openai",
    COPILOT_PROVIDER_API_KEY: "made-up-key",
    COPILOT_MODEL: "scripted",
    COPILOT_OFFLINE: "true",
    COPILOT_AUTO_UPDATE: "false",
    ...bareEnvironment(place),
  });
}

export function gemini(place: Place, model, ...args: string[]) {
  const file = join(place.home, ".gemini", "settings.json");
  const settings = {
    security: { auth: { selectedType: "gemini-api-key" } },
    general: { enableAutoUpdate: false, enableAutoUpdateNotification: false },
    privacy: { usageStatisticsEnabled: false },
  };
  writeFileSync(file, JSON.stringify({ ...settings, ...JSON.parse(readFileSync(file, "utf8")) }));
  // With no model named, it would first ask one which to use.
  return run(installed("@google/gemini-cli", "bundle", "gemini.js"), ["-m", "gemini-2.5-pro", ...args], place.cwd, {
    GOOGLE_GEMINI_BASE_URL: model.url,
    GEMINI_API_KEY: "made-up-key",
    GEMINI_CLI_TRUST_WORKSPACE: "true",
    GEMINI_CLI_NO_RELAUNCH: "true",
    ...bareEnvironment(place),
  });
}

export function opencode(place: Place, model, ...args: string[]) {
  const options = { baseURL: `${model.url}/v1`, apiKey: "made-up-key" };
  const scripted = { npm: "@ai-sdk/openai-compatible", options, models: { scripted: {}, "gpt-5": {} } };
  return run(installed(`opencode-${process.platform}-${process.arch}`, "bin", "opencode"), args, place.cwd, {
    OPENCODE_CONFIG_CONTENT: JSON.stringify({
      provider: { scripted },
      enabled_providers: ["scripted"],
      model: "scripted/scripted",
    }),
    OPENCODE_DISABLE_AUTOUPDATE: "1",
    OPENCODE_DISABLE_MODELS_FETCH: "1",
    OPENCODE_DISABLE_LSP_DOWNLOAD: "1",
    OPENCODE_DISABLE_DEFAULT_PLUGINS: "1",
    // It installs its plugin types into each config folder, and waits for that before it loads a plugin.
    npm_config_offline: "true",
    ...bareEnvironment(place),
  });
}

/** Trusts the folder and its hooks through the calls that Codex's own start-up question and `/hooks` screen make. */
export async function trustInCodex(place: Place, model) {
  const { cwd } = place;
  const server = spawn(codexExecutable(), [...codexFlags(model), "app-server"], {
    cwd,
    env: codexEnvironment(place),
    stdio: ["pipe", "pipe", "ignore"],
  });
  const lines = createInterface({ input: server.stdout })[Symbol.asyncIterator]();
  async function request(method, params) {
    server.stdin.write(`${JSON.stringify({ id: method, method, params })}\n`);
    for (;;) {
      const { id, result, error } = JSON.parse((await lines.next()).value);
      if (error) throw new Error(`${method}: ${error.message}`);
      if (id === method) return result;
    }
  }
  const write = (keyPath, value) =>
    request("config/batchWrite", { edits: [{ keyPath, value, mergeStrategy: "upsert" }], reloadUserConfig: true });
  try {
    await request("initialize", { clientInfo: { name: "test", version: "1" } });
    await write("projects", { [cwd]: { trust_level: "trusted" } });
    const { hooks } = (await request("hooks/list", { cwds: [cwd] })).data[0];
    await write(
      "hooks.state",
      Object.fromEntries(hooks.map(({ key, currentHash }) => [key, { trusted_hash: currentHash }])),
    );
    return hooks;
  } finally {
    server.stdin.end();
    await once(server, "exit");
  }
}
