import { BlockList, isIP } from "node:net";
import type { MiddlewareHandler } from "hono";
import { isLoopback } from "../../lib/loopback.ts";
import { invalidSetting } from "./config.ts";
import { HttpError } from "./http-error.ts";
import type { Hub, HubEnv } from "./hub.ts";

/** Turns away what a page on another site could make a browser send, and works out the caller's address. */
export function guard({ config }: Hub): MiddlewareHandler<HubEnv> {
  const proxies = subnetsOf(config.trustedProxies);
  const publicName = config.publicUrl && new URL(config.publicUrl).hostname;
  const ownNames = [config.host.toLowerCase(), publicName];
  // DNS rebinding needs a name, so a bare address is safe wherever the hub listens beyond loopback.
  const isOwn = (name: string): boolean =>
    isLoopback(name) || ownNames.includes(name) || (!isLoopback(config.host) && isIP(name.replace(/[[\]]/g, "")) > 0);

  return (request, next) => {
    const { headers, socket } = request.env.incoming;
    request.set("address", addressOf(socket.remoteAddress ?? "", headers["x-forwarded-for"]?.toString(), proxies));
    const host = headers.host?.toLowerCase() ?? "";
    const name = host.replace(/:\d+$/, "");
    if (!isOwn(name)) {
      throw new HttpError(403, "foreign_host", "The hub does not answer to this host name.", {
        guidance: "Start it with --public-url set to the address that members use.",
      });
    }
    const { origin } = headers;
    const ownOrigin = name === publicName && !isLoopback(name) ? config.publicUrl : `http://${host}`;
    if (origin !== undefined && origin !== ownOrigin && origin !== config.publicUrl)
      throw new HttpError(403, "foreign_origin", "The hub does not answer pages from another origin.");
    return next();
  };
}

/** Each proxy appends the address that it heard from, so the nearest one that is no proxy of ours is the caller. */
function addressOf(peer: string, forwarded: string | undefined, proxies: BlockList): string {
  const plain = (address: string): string => address.trim().replace(/^::ffff:(?=\d+\.)/i, "");
  let address = plain(peer);
  for (const hop of forwarded?.split(",").map(plain).reverse() ?? []) {
    if (!isIP(hop) || !proxies.check(address, familyOf(address))) break;
    address = hop;
  }
  return address;
}

function subnetsOf(entries: string[]): BlockList {
  const subnets = new BlockList();
  for (const entry of entries) {
    const [address = "", prefix = isIP(address) === 6 ? "128" : "32"] = entry.split("/");
    try {
      subnets.addSubnet(address, Number.parseInt(prefix, 10), familyOf(address));
    } catch {
      throw invalidSetting("PRECEDENT_HUB_TRUSTED_PROXIES", "addresses or subnets, such as 10.0.0.0/8", entry);
    }
  }
  return subnets;
}

function familyOf(address: string): "ipv4" | "ipv6" {
  return isIP(address) === 6 ? "ipv6" : "ipv4";
}
