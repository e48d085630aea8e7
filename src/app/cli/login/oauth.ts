import type { Login } from "../../../core/projects/credentials.ts";
import {
  CLI_CLIENT,
  fetchFromHub,
  type GrantedTokens,
  OAUTH_PATH,
  oauthLogin,
  reasonOf,
} from "../../../core/projects/hub-client.ts";
import { Refusal } from "../../../lib/errors.ts";
import type { HubResponse } from "../../../lib/http-exchange.ts";

export function postForm(origin: string, endpoint: string, fields: Record<string, string>): Promise<HubResponse> {
  return fetchFromHub(origin, `${OAUTH_PATH}/${endpoint}`, { method: "POST", body: new URLSearchParams(fields) });
}

export async function bodyOf<Body>(response: HubResponse): Promise<Body> {
  if (response.ok) return (await response.json()) as Body;
  throw new Refusal("unauthorized", `The hub refused the sign-in: ${await reasonOf(response)}`);
}

export async function loginFrom(response: HubResponse): Promise<Login> {
  return oauthLogin(CLI_CLIENT, await bodyOf<GrantedTokens>(response));
}

/** Ends a login on the hub. Says whether the hub confirmed it. */
export async function revoke(
  origin: string,
  { client_id, refresh_token: token }: NonNullable<Login["oauth"]>,
): Promise<boolean> {
  const fields = { client_id, token, token_type_hint: "refresh_token" };
  return postForm(origin, "oauth2/revoke", fields).then(
    ({ status }) => status < 500,
    () => false,
  );
}
