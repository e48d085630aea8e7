import type { Tool } from "../../core/tools/tool.ts";
import { type Actor, opens } from "../data/access.ts";
import { type Recognized, recognizeToken, TOKEN_PREFIX } from "../data/tokens.ts";
import { HttpError } from "./http-error.ts";
import type { Hub, HubRequest } from "./hub.ts";
import { ACCESS_TOKEN_PREFIX, discoveryHint, recognizeGrant } from "./sign-in/grants.ts";
import { bySession } from "./sign-in/sessions.ts";

/** Returns nothing if the request has no credential of its kind, or one that it does not know. */
export type Authenticator = (request: HubRequest, hub: Hub) => Promise<Recognized | undefined>;

/** The ways to turn a request into a member. The first that recognizes it decides. */
const AUTHENTICATORS: Authenticator[] = [
  byToken, //
  byGrant,
  bySession,
];

/** The member behind a request whose credential opens `scope`. Fails with a 401, or a 429 past a limit. */
export async function authenticate(request: HubRequest, hub: Hub, scope: Tool["scope"]): Promise<Actor> {
  const found = await recognize(request, hub);
  // A credential for another scope is answered as an unknown one is, so that it is never confirmed.
  const known = found && opens(found.actor, scope) ? found : undefined;
  if (known && !known.ended) {
    request.set("actor", known.actor);
    await hub.limits.countCredential(known.actor.credential);
    return known.actor;
  }
  const hint = discoveryHint(request, hub);
  // A client's first request carries nothing, to learn how to sign in. That is no guess.
  if (!request.req.header("authorization")) throw unauthorized("unauthorized", "Sign in, or send a token.", hint);
  await hub.limits.countGuess(request.get("address"));
  throw unauthorized("invalid_token", known?.ended ?? "Invalid token for this endpoint.", hint);
}

/** Counts against no limit, so a long-lived reply can ask again whether its caller is still let in. */
export async function recognize(request: HubRequest, hub: Hub): Promise<Recognized | undefined> {
  for (const authenticator of AUTHENTICATORS) {
    const found = await authenticator(request, hub);
    if (found) return found.actor.member.disabled_at ? { ...found, ended: "This member has been disabled." } : found;
  }
  return undefined;
}

export function bearerOf(request: HubRequest): string | undefined {
  return /^Bearer +(\S+)$/i.exec(request.req.header("authorization") ?? "")?.[1];
}

async function byToken(request: HubRequest, { team }: Hub): Promise<Recognized | undefined> {
  const token = bearerOf(request);
  return token?.startsWith(TOKEN_PREFIX) ? recognizeToken(team.database, token) : undefined;
}

async function byGrant(request: HubRequest, hub: Hub): Promise<Recognized | undefined> {
  const token = bearerOf(request);
  return token?.startsWith(ACCESS_TOKEN_PREFIX) ? recognizeGrant(request, hub, token) : undefined;
}

function unauthorized(code: "unauthorized" | "invalid_token", message: string, hint: string): HttpError {
  const challenge = `Bearer realm="precedent"${code === "invalid_token" ? ', error="invalid_token"' : ""}`;
  return new HttpError(401, code, message, { headers: { "WWW-Authenticate": challenge + hint } });
}
