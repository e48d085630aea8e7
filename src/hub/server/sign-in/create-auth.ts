import { randomBytes } from "node:crypto";
import type { BetterAuthPlugin } from "better-auth";
import type { GenericOAuthConfig as Provider } from "better-auth/plugins/generic-oauth";
import * as v from "valibot";
import { CLI_CLIENT, DEVICE_GRANT, OAUTH_PATH } from "../../../core/projects/hub-client.ts";
import { sha256 } from "../../../lib/hash.ts";
import { ENDPOINT_SCOPES, SCOPES } from "../../data/access.ts";
import { audit } from "../../data/audit.ts";
import type { TeamDatabase } from "../../data/database/team-database.ts";
import { findMember } from "../../data/members.ts";
import { admit } from "../../data/sign-in/accounts.ts";
import { withdrawLinks } from "../../data/sign-in/links.ts";
import type { Hub } from "../hub.ts";
import { ACCESS_TOKEN_PREFIX, ENDPOINTS, OFFLINE } from "./grants.ts";
import { ADDRESS_HEADER, COOKIE_PREFIX, OIDC_PROVIDER, sessionCredential } from "./names.ts";
import type { OidcConfig } from "./oidc-config.ts";

const [MINUTE, DAY] = [60, 86_400];

/** Sessions, the company's provider and the OAuth server. Only the routes that we pass on to it can be reached. */
export async function createAuth(hub: Hub) {
  const { database } = hub.team;
  const { oidc } = hub.config;
  // These would override what is set below, its telemetry among it.
  for (const name of Object.keys(process.env)) if (name.startsWith("BETTER_AUTH_")) delete process.env[name];
  await registerCli(database);
  // These are ES modules. The bundle would `require` a static import, which Node 22 refuses before 22.12.
  const { betterAuth } = await import("better-auth/minimal");
  const { kyselyAdapter } = await import("@better-auth/kysely-adapter");
  const { oauthDeviceAuthorization, oauthProvider } = await import("@better-auth/oauth-provider");

  const withoutTokens = async () => ({ data: { accessToken: null, refreshToken: null, idToken: null } });
  return betterAuth({
    baseURL: hub.url,
    basePath: OAUTH_PATH,
    secret: await sharedSecret(database),
    // Given no type, it writes SQL and values that both databases take.
    database: kyselyAdapter(database),
    telemetry: { enabled: false },
    // The hub's own limits hold across processes.
    rateLimit: { enabled: false },
    logger: { level: "error", log: (_level, message) => hub.log.warn({ reason: message.slice(0, 200) }, "sign-in") },
    onAPIError: { errorURL: "/sign-in/failed" },
    advanced: {
      cookiePrefix: COOKIE_PREFIX,
      database: { validateSchema: false },
      ipAddress: { ipAddressHeaders: [ADDRESS_HEADER] },
    },
    user: { modelName: "auth_users" },
    session: { modelName: "auth_sessions", expiresIn: 30 * DAY, disableSessionRefresh: true },
    verification: { modelName: "auth_verifications" },
    account: {
      modelName: "auth_accounts",
      updateAccountOnSignIn: false,
      accountLinking: { trustedProviders: oidc?.trustsEmail ? [OIDC_PROVIDER] : [] },
    },
    databaseHooks: {
      // The provider says who someone is. Its tokens are of no further use to us.
      account: { create: { before: withoutTokens } },
      session: {
        create: {
          before: async ({ userId }) => (await findMember(database, userId))?.disabled_at === null,
          async after({ id, userId, ipAddress }) {
            const member = await findMember(database, userId);
            const actor = member && { member, credential: sessionCredential(id) };
            await audit(database, { actor, action: "sign_in", address: ipAddress || undefined });
            await withdrawLinks(database, userId);
          },
        },
      },
    },
    plugins: [
      await sessionStarter(),
      await discoveredOnUse(oidc ? [companyProvider(database, oidc)] : []),
      oauthProvider({
        loginPage: "/sign-in",
        consentPage: "/consent",
        scopes: [...SCOPES, OFFLINE],
        clientRegistrationDefaultScopes: [...ENDPOINT_SCOPES, OFFLINE],
        advertisedMetadata: { scopes_supported: [...ENDPOINT_SCOPES, OFFLINE] },
        resources: [...ENDPOINTS].map(([path, { scope }]) => ({
          identifier: hub.url + path,
          allowedScopes: [scope, OFFLINE],
        })),
        enforcePerClientResources: false,
        grantTypes: ["authorization_code", "refresh_token"],
        allowDynamicClientRegistration: true,
        allowUnauthenticatedClientRegistration: true,
        clientRegistrationDefaultApplicationType: "infer",
        // An opaque token is looked up on every request, so it can be ended at once, as a JWT cannot.
        disableJwtPlugin: true,
        storeTokens: { hash: sha256 },
        prefix: { opaqueAccessToken: ACCESS_TOKEN_PREFIX, refreshToken: "precedent_ort_" },
        refreshTokenExpiresIn: 90 * DAY,
        // A client that lost the reply to a refresh gets the same one again.
        refreshTokenReuseInterval: 10 * MINUTE,
        schema: {
          oauthClient: { modelName: "oauth_clients" },
          oauthResource: { modelName: "oauth_resources" },
          oauthClientResource: { modelName: "oauth_client_resources" },
          oauthRefreshToken: { modelName: "oauth_refresh_tokens" },
          oauthAccessToken: { modelName: "oauth_access_tokens" },
          oauthConsent: { modelName: "oauth_consents" },
          oauthClientAssertion: { modelName: "oauth_client_assertions" },
        },
      }),
      oauthDeviceAuthorization({
        expiresIn: "15m",
        interval: "2s",
        schema: { deviceCode: { modelName: "oauth_device_codes" } },
      }),
    ],
  });
}

/** For a member whom we have identified ourselves, by a password or a link. */
async function sessionStarter() {
  const { createAuthEndpoint } = await import("better-auth/api");
  const { setSessionCookie } = await import("better-auth/cookies");
  return {
    id: "start-session",
    endpoints: {
      startSession: createAuthEndpoint(
        "/start-session",
        { method: "POST", body: v.object({ userId: v.string() }), metadata: { SERVER_ONLY: true } },
        async (context) => {
          const { internalAdapter } = context.context;
          const user = await internalAdapter.findUserById(context.body.userId);
          const session = user && (await internalAdapter.createSession(user.id));
          if (user && session) await setSessionCookie(context, { session, user });
        },
      ),
    },
  } satisfies BetterAuthPlugin;
}

/**
 * By itself the plugin asks each provider for its endpoints at once, with no time limit, while every request waits.
 * One that is left pending is asked only by a sign-in through it, for 10 seconds at most.
 */
async function discoveredOnUse(config: Provider[]) {
  const { genericOAuth } = await import("better-auth/plugins/generic-oauth");
  const genericOAuthPendingDiscovery = new Map(config.map((provider) => [provider.providerId, provider]));
  return { ...genericOAuth({ config }), init: () => ({ context: { genericOAuthPendingDiscovery } }) };
}

function companyProvider(database: TeamDatabase, oidc: OidcConfig): Provider {
  return {
    providerId: OIDC_PROVIDER,
    discoveryUrl: `${oidc.issuer}/.well-known/openid-configuration`,
    clientId: oidc.clientId,
    clientSecret: oidc.clientSecret,
    // The one method that every provider must take (RFC 6749, 2.3.1).
    authentication: oidc.clientSecret ? "basic" : undefined,
    scopes: ["openid", "email", "profile"],
    requireIdTokenVerification: true,
    disableSignUp: true,
    disableProviderLogout: true,
    // After a change of provider, the same subject may be someone else.
    accountSubject: ({ profile }) => (profile.sub ? `${oidc.issuer} ${profile.sub}` : ""),
    async mapProfileToUser({ email }) {
      const member = email?.includes("@") ? await findMember(database, email) : undefined;
      if (member?.kind === "person") await admit(database, member);
      return {};
    },
  };
}

/** The first process to need it makes it. */
async function sharedSecret(database: TeamDatabase): Promise<string> {
  const { value } = await database
    .insertInto("sign_in_settings")
    .values({ name: "secret", value: randomBytes(32).toString("base64url") })
    .onConflict((conflict) => conflict.column("name").doUpdateSet({ name: "secret" }))
    .returning("value")
    .executeTakeFirstOrThrow();
  return value;
}

async function registerCli(database: TeamDatabase): Promise<void> {
  const client = {
    id: CLI_CLIENT,
    clientId: CLI_CLIENT,
    name: "Precedent command line",
    scopes: JSON.stringify([...SCOPES, OFFLINE]),
    // Any port will do, on loopback.
    redirectUris: JSON.stringify(["http://127.0.0.1/callback"]),
    grantTypes: JSON.stringify(["authorization_code", "refresh_token", DEVICE_GRANT]),
    tokenEndpointAuthMethod: "none",
    applicationType: "native",
  };
  await database.atomically(async () => {
    await database.lock("oauth_clients");
    await database.deleteFrom("oauth_clients").where("id", "=", CLI_CLIENT).execute();
    await database.insertInto("oauth_clients").values(client).execute();
  });
}
