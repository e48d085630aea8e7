import { CLI_CLIENT, OAUTH_PATH } from "../../../../core/projects/hub-client.ts";
import { isLoopback } from "../../../../lib/loopback.ts";
import { ENDPOINT_SCOPES, SCOPES } from "../../../data/access.ts";
import type { Hub, HubRequest, Routes } from "../../hub.ts";
import { authOf } from "../auth.ts";
import { ENDPOINTS, METADATA_PATH, OFFLINE, originOf } from "../grants.ts";
import { headersFor } from "../sessions.ts";
import { addPage, addressOf, signInAddress, smallBody } from "./page-route.ts";

/** A minute, from one address. Both write a row for a caller who has not signed in. */
const OPEN_WRITE_LIMIT = 30;
/**
 * What a client may register. Not `scope`, since all may ask for the same, nor any address that the hub would call. Its
 * callbacks tell its `application_type`, which desktop apps such as Cursor give as "web".
 */
const CLIENT_FIELDS = ["client_name", "redirect_uris", "grant_types", "response_types", "token_endpoint_auth_method"];
const CLIENT_AUTH_METHODS = ["none", "client_secret_basic", "client_secret_post"];

/** The endpoints of better-auth that OAuth clients call, and the metadata by which they find them. */
export const oauthRoutes: Routes = (app, hub) => {
  const issuer = hub.url + OAUTH_PATH;

  for (const [path, { scope }] of ENDPOINTS) {
    app.get(METADATA_PATH + path, (request) =>
      request.json({
        resource: originOf(request, hub) + addressOf(request).slice(METADATA_PATH.length),
        resource_name: "Precedent",
        authorization_servers: [issuer],
        scopes_supported: [scope],
        bearer_methods_supported: ["header"],
      }),
    );
  }

  // Older clients look at the root.
  for (const suffix of [OAUTH_PATH, ""]) {
    app.get(`/.well-known/oauth-authorization-server${suffix}`, async (request) => {
      const metadata = Object.entries(await (await authOf(hub)).api.getOAuthServerConfig());
      return request.json({
        ...Object.fromEntries(metadata.filter(([key]) => !/^(?:introspection|dpop|backchannel)|signing_alg/.test(key))),
        token_endpoint_auth_methods_supported: CLIENT_AUTH_METHODS,
        revocation_endpoint_auth_methods_supported: CLIENT_AUTH_METHODS,
      });
    });
  }

  addPage(app, hub, `${OAUTH_PATH}/oauth2/authorize`, {
    async view(request) {
      const query = withScopes(withOwnResources(new URL(request.req.url).searchParams, hub));
      // A client's id is no secret, so an earlier consent does not show that this request is wanted.
      query.set("prompt", "consent");
      query.delete("max_age");
      const forwarded = new Request(`${issuer}/oauth2/authorize?${query}`, { headers: headersFor(request) });
      const response = await (await authOf(hub)).handler(forwarded);
      const url = response.headers.get("location") ?? ((await response.json()) as { url?: string }).url;
      return url?.startsWith("/sign-in?") ? signInAddress(request) : (url ?? "/sign-in/failed");
    },
  });

  const forward = async (request: HubRequest, body: URLSearchParams | string): Promise<Response> => {
    // Without the cookie: these act for a client, never for whoever is signed in to the browser.
    const headers = new Headers(typeof body === "string" ? { "content-type": "application/json" } : {});
    const authorization = request.req.header("authorization");
    if (authorization) headers.set("authorization", authorization);
    return (await authOf(hub)).handler(new Request(hub.url + request.req.path, { method: "POST", headers, body }));
  };
  const formOf = async (request: HubRequest) => withOwnResources(new URLSearchParams(await request.req.text()), hub);
  const countOpenWrite = (request: HubRequest): Promise<void> =>
    hub.limits.count(`oauth ${request.get("address")}`, OPEN_WRITE_LIMIT, "sign-ins started from this address");

  app.post(`${OAUTH_PATH}/oauth2/token`, smallBody, async (request) => forward(request, await formOf(request)));

  // By RFC 7009 a wrong hint does not end the search, and a token that is unknown is as good as revoked.
  app.post(`${OAUTH_PATH}/oauth2/revoke`, smallBody, async (request) => {
    const form = await formOf(request);
    form.delete("token_type_hint");
    const response = await forward(request, form);
    const isUnknown = response.status === 400 && (await response.clone().text()).includes("token not found");
    return isUnknown ? request.body(null, 200) : response;
  });

  app.post(`${OAUTH_PATH}/oauth2/register`, smallBody, async (request) => {
    await countOpenWrite(request);
    const metadata: unknown = await request.req.json().catch(() => undefined);
    if (typeof metadata !== "object" || !metadata)
      return request.json(
        { error: "invalid_client_metadata", error_description: "The body must be a JSON object." },
        400,
      );
    return forward(request, JSON.stringify(metadata, CLIENT_FIELDS));
  });

  app.post(`${OAUTH_PATH}/device/code`, smallBody, async (request) => {
    await countOpenWrite(request);
    if ((await formOf(request)).get("client_id") !== CLI_CLIENT)
      return request.json({ error: "unauthorized_client", error_description: "Use the authorization code flow." }, 400);
    return forward(request, withScopes(new URLSearchParams({ client_id: CLI_CLIENT })));
  });
};

/** Keeps the scopes that this client can have, or all of them if it named none, and adds the right to refresh. */
function withScopes(query: URLSearchParams): URLSearchParams {
  const possible = query.get("client_id") === CLI_CLIENT ? SCOPES : ENDPOINT_SCOPES;
  const asked = possible.filter((scope) => query.get("scope")?.split(" ").includes(scope));
  query.set("scope", [...(asked.length > 0 ? asked : possible), OFFLINE].join(" "));
  return query;
}

/** Clients name an endpoint as their user typed it: with `?project=`, a final slash, or another name for loopback. */
function withOwnResources(query: URLSearchParams, hub: Hub): URLSearchParams {
  const resources = query.getAll("resource");
  query.delete("resource");
  for (const resource of resources) {
    const url = URL.canParse(resource) ? new URL(resource) : undefined;
    const isOwn =
      url &&
      (url.origin === hub.url ||
        (!hub.config.publicUrl && url.port === new URL(hub.url).port && isLoopback(url.hostname)));
    query.append("resource", isOwn ? hub.url + url.pathname.replace(/\/$/, "") : resource);
  }
  return query;
}
