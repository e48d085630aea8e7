import type { Agent } from "node:http";
import { getProxyForUrl } from "proxy-from-env";
import { isLoopback } from "./loopback.ts";

const agents = new Map<string, Agent>();

/** The agent that reaches `url` through the proxy that the environment names for it, if there is one. */
export async function proxyAgentFor(url: URL): Promise<Agent | undefined> {
  const proxy = getProxyForUrl(url.href);
  if (!proxy || isLoopback(url.hostname) || parentsOf(url).some((parent) => !getProxyForUrl(parent))) return undefined;
  const key = `${url.protocol} ${proxy}`;
  if (!agents.has(key)) {
    const ProxyAgent =
      url.protocol === "https:"
        ? (await import("https-proxy-agent")).HttpsProxyAgent
        : (await import("http-proxy-agent")).HttpProxyAgent;
    agents.set(key, new ProxyAgent(proxy, { keepAlive: true }));
  }
  return agents.get(key);
}

/** As with curl, a domain in NO_PROXY covers those below it. The library asks for a leading dot. */
function parentsOf({ protocol, host }: URL): string[] {
  return [...host.matchAll(/\.(?=(.*[a-z].*))/g)]
    .map(([, parent]) => `${protocol}//${parent}`)
    .filter((parent) => URL.canParse(parent));
}
