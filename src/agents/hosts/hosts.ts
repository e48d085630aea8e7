import { claudeCode } from "./claude-code/host.ts";
import { codex } from "./codex/host.ts";
import { cursor } from "./cursor/host.ts";
import type { HookPayload } from "./hook-protocol.ts";
import type { ConfigurableHost, Host } from "./host.ts";

const ADAPTERS = [claudeCode, codex, cursor];

export type HostId = (typeof ADAPTERS)[number]["id"];

export const HOSTS: Host<HostId>[] = ADAPTERS;
export const HOST_IDS = HOSTS.map(({ id }) => id);

/** Those that the supervisor can run. */
export const DRIVEN_HOST_IDS = HOSTS.filter(({ driver }) => driver).map(({ id }) => id);

/** The one that is meant where none is named. */
export const DEFAULT_HOST: Host<HostId> = claudeCode;

export function hostWithId(id: HostId): Host<HostId> {
  return HOSTS.find((host) => host.id === id) as Host<HostId>;
}

/** A hook's command line cannot say who runs it, since hosts also run the hooks that were wired for another. */
export function senderOf(payload: HookPayload): Host {
  return HOSTS.find(({ hooks }) => hooks.recognizes?.(payload)) ?? DEFAULT_HOST;
}

export function loadSetups(hosts: Host[] = HOSTS): Promise<ConfigurableHost[]> {
  return Promise.all(hosts.map(async (host) => ({ ...host, ...(await host.loadSetup()) })));
}
