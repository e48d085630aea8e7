import { spawnSync } from "node:child_process";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { VERSION } from "../../core/projects/installation.ts";
import { messageOf } from "../../lib/errors.ts";
import { oneLine } from "../../lib/text.ts";
import type { HookHandler } from "./hooks-entry.ts";
import type { ServerCommand } from "./server-entry.ts";

const TIMEOUT_MS = 15_000;

/** Starts the server as a host would, and lists its tools. Returns what went wrong, if anything. */
export async function probeServer({ command, args, env }: ServerCommand, cwd: string): Promise<string | undefined> {
  const home = env?.PRECEDENT_HOME;
  const transport = new StdioClientTransport({
    command,
    args: [...args, "--trial"],
    cwd,
    env: home ? { PRECEDENT_HOME: home } : {},
    stderr: "pipe",
  });
  let complaints = "";
  transport.stderr?.on("data", (chunk) => (complaints += chunk));
  const client = new Client({ name: "precedent-doctor", version: VERSION });
  try {
    await client.connect(transport, { timeout: TIMEOUT_MS });
    const { tools } = await client.listTools(undefined, { timeout: TIMEOUT_MS });
    return tools.length > 0 ? undefined : "It offers no tools.";
  } catch (error) {
    return errorLineOf(complaints) || messageOf(error);
  } finally {
    await client.close();
  }
}

/** Runs a hook as a host would. With no session id, it leaves no trace in any session. Returns what went wrong. */
export function probeHook({ event, fields }: HookHandler, cwd: string): string | undefined {
  const input = JSON.stringify({ hook_event_name: event, cwd, prompt: "Is Precedent working?" });
  const shell = !Array.isArray(fields.args) && (process.platform === "win32" ? "powershell.exe" : true);
  const { PRECEDENT_HOME: _notPassedOn, ...env } = process.env;
  const options = { cwd, env, input, shell, timeout: TIMEOUT_MS, encoding: "utf8" } as const;
  const { status, stderr, error } = spawnSync(String(fields.command), (fields.args as string[]) ?? [], options);
  // The command exits 0 even when the shell finds no Node, or Node no script.
  const isGone = /\bMODULE_NOT_FOUND\b|not found|not recognized|cannot find|no such file|permission denied/i.test(
    stderr,
  );
  if (status === 0)
    return /^precedent hook [\w-]+: (.*)/m.exec(stderr)?.[1] ?? (isGone ? errorLineOf(stderr) : undefined);
  return errorLineOf(stderr ?? "") || (error ? messageOf(error) : `It exited with ${status}.`);
}

function errorLineOf(output: string): string {
  return oneLine(/^\w*Error\b.*/m.exec(output)?.[0] ?? output, 300);
}
