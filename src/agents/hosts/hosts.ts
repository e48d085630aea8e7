import { claudeCode } from "./claude-code/host.ts";
import { codex } from "./codex/host.ts";
import { copilot } from "./copilot/host.ts";
import { cursor } from "./cursor/host.ts";
import { gemini } from "./gemini/host.ts";
import type { HookPayload } from "./hook-protocol.ts";
import type { ConfigurableHost, Host } from "./host.ts";
import { DEFAULT_HOST_ID, type HostId } from "./known-hosts.ts";
import { opencode } from "./opencode/host.ts";

export type { HostId };

export const HOSTS: Host<HostId>[] = [claudeCode, codex, cursor, copilot, gemini, opencode];
export const HOST_IDS = HOSTS.map(({ id }) => id);

/** Those that the supervisor can run. */
export const DRIVEN_HOST_IDS = HOSTS.filter(({ driver }) => driver).map(({ id }) => id);

/** The one that is meant where none is named. */
export const DEFAULT_HOST = hostWithId(DEFAULT_HOST_ID);

export function hostWithId(id: HostId): Host<HostId> {
  return HOSTS.find((host) => host.id === id) as Host<HostId>;
}

/** A hook's command line cannot say who runs it, since hosts also run the hooks that were wired for another. */
export function senderOf(payload: HookPayload): Host {
  return HOSTS.find(({ hooks }) => hooks.recognizes?.(payload)) ?? DEFAULT_HOST;
}

export function loadSetups(): Promise<ConfigurableHost[]> {
  return Promise.all(HOSTS.map(async (host) => ({ ...host, ...(await host.loadSetup()) })));
}
