import { CLI_CLIENT } from "../../../core/projects/hub-client.ts";
import { sha256 } from "../../../lib/hash.ts";
import { type Actor, ENDPOINT_SCOPES, SCOPES, type Scope } from "../../data/access.ts";
import type { Recognized } from "../../data/tokens.ts";
import type { Hub, HubRequest } from "../hub.ts";

export const ACCESS_TOKEN_PREFIX = "precedent_oat_";
/** An endpoint's path follows it. */
export const METADATA_PATH = "/.well-known/oauth-protected-resource";
/** The scope that brings a refresh token. */
export const OFFLINE = "offline_access";

/** What a token can be bound to, by path. */
export const ENDPOINTS = new Map<string, { scope: Scope; readOnly: boolean }>(
  ENDPOINT_SCOPES.flatMap((scope) => [
    [`/mcp/${scope}`, { scope, readOnly: false }],
    [`/mcp/${scope}/readonly`, { scope, readOnly: true }],
  ]),
);

/** What a grant opens: the scopes that were asked for, narrowed to the endpoints that it names, if it names any. */
export function reachOf(scopes: string[], resources: string[]): Pick<Actor, "scopes" | "readOnly"> {
  const bound = resources.map((resource) =>
    URL.canParse(resource) ? ENDPOINTS.get(new URL(resource).pathname) : undefined,
  );
  const isBound = (scope: Scope): boolean => bound.length === 0 || bound.some((endpoint) => endpoint?.scope === scope);
  return {
    scopes: SCOPES.filter((scope) => scopes.includes(scope) && isBound(scope)),
    readOnly: bound.some((endpoint) => endpoint?.readOnly),
  };
}

/** One indexed query, without better-auth. Only the command line's tokens are known outside the MCP endpoints. */
export async function recognizeGrant(
  request: HubRequest,
  { team }: Hub,
  token: string,
): Promise<Recognized | undefined> {
  const row = await team.database
    .selectFrom("oauth_access_tokens")
    .innerJoin("members", "members.id", "userId")
    .selectAll("members")
    .select(["clientId", "scopes", "resources", "expiresAt", "revoked"])
    .where("token", "=", sha256(token.slice(ACCESS_TOKEN_PREFIX.length)))
    // One that is bound to its client's key must not work as a bearer token.
    .where("confirmation", "is", null)
    .executeTakeFirst();
  if (!row) return undefined;
  const { clientId, scopes, resources, expiresAt, revoked, ...member } = row;
  if (clientId !== CLI_CLIENT && !ENDPOINTS.has(request.req.path)) return undefined;
  const reach = reachOf(JSON.parse(scopes), JSON.parse(resources ?? "[]"));
  const actor = { member, credential: `oauth:${clientId}:${member.id}`, ...reach };
  if (revoked) return { actor, ended: "This token has been revoked." };
  return Date.parse(expiresAt) <= Date.now() ? { actor, ended: "This token has expired." } : { actor };
}

/** The origin that the caller knows the hub by. Without a public URL, `localhost` and `127.0.0.1` both are. */
export function originOf(request: HubRequest, { config }: Hub): string {
  return config.publicUrl ?? new URL(request.req.url).origin;
}

/** What a 401 from an MCP endpoint adds to its challenge, so that a client can find out how to sign in. */
export function discoveryHint(request: HubRequest, hub: Hub): string {
  const { path } = request.req;
  const endpoint = ENDPOINTS.get(path);
  // With the query, since the metadata must name the very URL that the client called (RFC 9728, 3.3).
  const query = new URL(request.req.url).search.replaceAll("\\", "%5C");
  const metadata = originOf(request, hub) + METADATA_PATH + path + query;
  return endpoint ? `, resource_metadata="${metadata}", scope="${endpoint.scope}"` : "";
}
