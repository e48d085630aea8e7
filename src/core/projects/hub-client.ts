import { messageOf, PrecedentError, Refusal } from "../../lib/errors.ts";
import { exchange, type HubResponse, type Outgoing } from "../../lib/http-exchange.ts";
import { Credentials, hubOrigin, type Login } from "./credentials.ts";
import type { Home } from "./home.ts";

const TIMEOUT_MS = 30_000;
/** A token is renewed this long before its end, to allow for the request's own journey. */
const RENEW_EARLY_MS = 60_000;
/** A busy hub, or a proxy that stands before one which is down. */
const TRY_LATER = [429, 502, 503, 504];

export const OAUTH_PATH = "/api/auth";
/** The command line is an OAuth client that every hub knows. */
export const CLI_CLIENT = "precedent-cli";
export const DEVICE_GRANT = "urn:ietf:params:oauth:grant-type:device_code";

/** The hub gave no answer, so trying later may work. A write may have happened all the same. */
export class HubOffline extends PrecedentError {}

export interface HubRequest extends Outgoing {
  /** For the whole exchange, the reply's body included. */
  timeoutMs?: number;
}

/**
 * Calls one hub with the login that this same hub issued, so an address from a cloned repository learns nothing.
 * Fails with `HubOffline`, or with a `Refusal` whose code is `not_signed_in` or `unauthorized`. Any other reply, such
 * as a 403 or a 409, is the caller's to read.
 */
export class HubClient {
  readonly origin: string;
  readonly #credentials: Credentials;
  readonly #loginCommand: string;

  /** `agent` names an agent's login, to use in place of the person's. */
  constructor(home: Home, server: string, agent?: string) {
    this.origin = hubOrigin(server);
    this.#credentials = new Credentials(home, agent);
    this.#loginCommand = `precedent ${agent === undefined ? "auth" : "agent"} login --server ${this.origin}`;
  }

  async fetch(path: string, request: HubRequest = {}): Promise<HubResponse> {
    const send = ({ token }: Login): Promise<HubResponse> => fetchWithToken(this.origin, path, token, request);
    const stored = this.#credentials.get(this.origin) ?? this.#notSignedIn();
    const isStale = stored.oauth && stored.oauth.expires_at - RENEW_EARLY_MS < Date.now();
    let response = await send(isStale ? await this.#renew(stored, request) : stored);
    if (response.status === 401 && stored.oauth && !isStale) response = await send(await this.#renew(stored, request));
    if (response.status === 401) throw await this.#refusal(response);
    return response;
  }

  /** A refresh token works once, so whoever gets the lock first renews, and the others take what it stored. */
  async #renew(stale: Login, { signal, timeoutMs }: HubRequest): Promise<Login> {
    const renewed = await this.#credentials.update(this.origin, async (login) => {
      if (!login?.oauth || login.token !== stale.token) return login;
      const { client_id, refresh_token } = login.oauth;
      const body = new URLSearchParams({ grant_type: "refresh_token", client_id, refresh_token });
      const request = { method: "POST", body, signal, timeoutMs };
      const response = await fetchFromHub(this.origin, `${OAUTH_PATH}/oauth2/token`, request);
      if (response.status >= 500) throw offline(this.origin, `it answered ${response.status}`);
      if (!response.ok) throw await this.#refusal(response);
      return oauthLogin(client_id, (await response.json()) as GrantedTokens);
    });
    return renewed ?? this.#notSignedIn();
  }

  async #refusal(response: HubResponse): Promise<Refusal> {
    return new Refusal("unauthorized", `${this.origin} refused this login: ${await reasonOf(response)}`, {
      // A hub answers a token that lacks a scope as it does an unknown one.
      guidance: `The login may have ended, or lack the scope that this needs. Run \`${this.#loginCommand}\`.`,
    });
  }

  #notSignedIn(): never {
    throw new Refusal("not_signed_in", `You are not signed in to ${this.origin}.`, {
      guidance: `If you trust that hub, run \`${this.#loginCommand}\`.`,
    });
  }
}

export interface GrantedTokens {
  access_token: string;
  refresh_token: string;
  expires_in: number;
}

export function oauthLogin(client_id: string, { access_token, refresh_token, expires_in }: GrantedTokens): Login {
  return { token: access_token, oauth: { client_id, refresh_token, expires_at: Date.now() + expires_in * 1000 } };
}

export function fetchWithToken(origin: string, path: string, token: string, request: HubRequest = {}) {
  const headers = { ...request.headers, authorization: `Bearer ${token}` };
  return fetchFromHub(origin, path, { ...request, headers });
}

/** One exchange, with no credential added. The body has been received, so reading it cannot fail on the network. */
export async function fetchFromHub(origin: string, path: string, request: HubRequest = {}): Promise<HubResponse> {
  const { timeoutMs = TIMEOUT_MS, signal: cancelled, ...init } = request;
  const url = new URL(hubOrigin(origin) + path.replace(/^\/?/, "/"));
  // Not AbortSignal.any: on Node 20 it lets a timeout be collected before it fires.
  const limit = new AbortController();
  const cancel = (): void => limit.abort();
  const timer = setTimeout(() => limit.abort(new Error(`no answer within ${timeoutMs / 1000} s`)), timeoutMs);
  cancelled?.addEventListener("abort", cancel);
  let response: HubResponse;
  try {
    cancelled?.throwIfAborted();
    response = await exchange(url, { ...init, signal: limit.signal });
  } catch (error) {
    cancelled?.throwIfAborted();
    const cause = limit.signal.reason ?? error;
    throw offline(origin, messageOf(cause) || "the connection failed", { cause });
  } finally {
    clearTimeout(timer);
    cancelled?.removeEventListener("abort", cancel);
  }

  const { status, headers } = response;
  if (TRY_LATER.includes(status)) {
    const fields = { retry_after: Number(headers["retry-after"]) || undefined };
    const reason = status === 429 ? "it has had too many requests." : await reasonOf(response);
    throw offline(origin, reason.slice(0, -1), { fields });
  }
  if (status >= 300 && status < 400 && headers.location) {
    throw new PrecedentError("redirected", `${origin} redirects to ${JSON.stringify(headers.location)}.`, {
      guidance: "Redirects are not followed. If the hub has moved, sign in at its new address.",
    });
  }
  return response;
}

/** Why the hub said no and what it advises, from its own envelope or OAuth's, fit to print on a terminal. */
export async function explanationOf(response: HubResponse): Promise<{ reason: string; guidance?: string }> {
  const body = (await response.json().catch(() => undefined)) as Record<string, unknown> | undefined;
  const nested = (body?.envelope as typeof body)?.error as Record<string, unknown> | undefined;
  const reasons = [nested?.reason, body?.error_description, body?.message, body?.error];
  const reason = reasons.find((text) => typeof text === "string") ?? `it answered ${response.status}`;
  const guidance = typeof nested?.guidance === "string" ? printable(nested.guidance) : undefined;
  return { reason: printable(reason), guidance };
}

export async function reasonOf(response: HubResponse): Promise<string> {
  return (await explanationOf(response)).reason;
}

function printable(sentence: string): string {
  return sentence
    .replace(/\p{Cc}/gu, " ")
    .slice(0, 300)
    .replace(/\.?$/, ".");
}

function offline(origin: string, reason: string, details = {}): HubOffline {
  return new HubOffline("hub_offline", `${origin} cannot be reached: ${reason}.`, details);
}
