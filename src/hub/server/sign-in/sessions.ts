import { type Actor, SCOPES } from "../../data/access.ts";
import { findMember } from "../../data/members.ts";
import { admit } from "../../data/sign-in/accounts.ts";
import type { Member } from "../../data/tables/team.ts";
import type { Recognized } from "../../data/tokens.ts";
import { HttpError } from "../http-error.ts";
import type { Hub, HubRequest } from "../hub.ts";
import { authOf } from "./auth.ts";
import { ENDPOINTS, originOf } from "./grants.ts";
import { ADDRESS_HEADER, COOKIE_PREFIX, sessionCredential } from "./names.ts";

/** The web app's way in. A browser sends its cookie whoever asks it to, so a write must show where it came from. */
export async function bySession(request: HubRequest, hub: Hub): Promise<Recognized | undefined> {
  if (request.req.header("authorization") || ENDPOINTS.has(request.req.path)) return undefined;
  const actor = await signedIn(request, hub);
  if (actor) checkOrigin(request, hub);
  return actor && { actor };
}

export async function signedIn(request: HubRequest, hub: Hub): Promise<Actor | undefined> {
  if (!request.req.header("cookie")?.includes(`${COOKIE_PREFIX}.session_token=`)) return undefined;
  const found = await (await authOf(hub)).api.getSession({ headers: headersFor(request) });
  const member = found && (await findMember(hub.team.database, found.user.id));
  if (!found || !member || member.disabled_at) return undefined;
  return { member, credential: sessionCredential(found.session.id), scopes: SCOPES, readOnly: false };
}

export function checkOrigin(request: HubRequest, hub: Hub): void {
  const origin = originOf(request, hub);
  if (["GET", "HEAD"].includes(request.req.method) || request.req.header("origin") === origin) return;
  throw new HttpError(403, "foreign_origin", `Only a page of ${origin} may send this.`);
}

export async function startSession(request: HubRequest, hub: Hub, member: Member): Promise<void> {
  await admit(hub.team.database, member);
  const call = { body: { userId: member.id }, headers: headersFor(request), returnHeaders: true } as const;
  passCookies(request, await (await authOf(hub)).api.startSession(call));
}

/** The browser's headers that better-auth needs, and no others. */
export function headersFor(request: HubRequest): Headers {
  return new Headers({
    accept: "application/json",
    cookie: request.req.header("cookie") ?? "",
    [ADDRESS_HEADER]: request.get("address"),
  });
}

export function passCookies(request: HubRequest, { headers }: { headers: Headers }): void {
  for (const cookie of headers.getSetCookie()) request.header("set-cookie", cookie, { append: true });
}
