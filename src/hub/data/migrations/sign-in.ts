import { key, required } from "../database/columns.ts";
import type { TeamDatabase } from "../database/team-database.ts";

// Dates are ISO text and booleans are integers on both databases, as in our own tables. `#` marks an integer, `!` a
// unique column and `*` an indexed one.
const LIBRARY_TABLES = {
  auth_users: "name email! emailVerified# image createdAt updatedAt",
  auth_sessions: "token! userId* expiresAt ipAddress userAgent createdAt updatedAt",
  auth_accounts: `accountId* providerId userId* password accessToken refreshToken idToken accessTokenExpiresAt
    refreshTokenExpiresAt scope createdAt updatedAt`,
  auth_verifications: "identifier* value expiresAt createdAt updatedAt",
  oauth_clients: `clientId! clientSecret clientDiscoveryId disabled# skipConsent# enableEndSession# subjectType scopes
    clientCredentialsScopes userId name uri icon contacts tos policy softwareId softwareVersion softwareStatement
    redirectUris postLogoutRedirectUris backchannelLogoutUri backchannelLogoutSessionRequired# tokenEndpointAuthMethod
    applicationType jwks jwksUri grantTypes responseTypes requirePKCE# dpopBoundAccessTokens# referenceId metadata
    createdAt updatedAt`,
  oauth_resources: `identifier! name accessTokenTtl# refreshTokenTtl# signingAlgorithm signingKeyId allowedScopes
    customClaims dpopBoundAccessTokensRequired# disabled# policyVersion# metadata createdAt updatedAt`,
  oauth_client_resources: "clientId* resourceId metadata createdAt",
  oauth_refresh_tokens: `token! clientId* sessionId* userId* referenceId authorizationCodeId* resources scopes
    requestedUserInfoClaims confirmation revoked rotatedAt rotationReplayResponse rotationReplayExpiresAt authTime
    expiresAt createdAt`,
  oauth_access_tokens: `token! clientId* sessionId* userId* referenceId authorizationCodeId* resources scopes
    requestedUserInfoClaims confirmation revoked refreshId* expiresAt createdAt`,
  oauth_consents: "clientId* userId* referenceId resources scopes requestedUserInfoClaims createdAt updatedAt",
  oauth_client_assertions: "expiresAt",
  oauth_device_codes: `deviceCode! userCode! userId status lastPolledAt pollingInterval# clientId oauthClientId scope
    resources expiresAt`,
};

export async function createSignIn({ schema }: TeamDatabase): Promise<void> {
  const statements = [
    schema
      .createTable("sign_in_links")
      .addColumn("hash", "text", key)
      .addColumn("purpose", "text", required)
      .addColumn("member_id", "text", (column) => column.references("members.id").onDelete("cascade"))
      .addColumn("expires_at", "text", required),
    schema
      .createTable("sign_in_attempts")
      .addColumn("id", "text", key)
      .addColumn("subject", "text", required)
      .addColumn("address", "text", required)
      .addColumn("time", "text", required),
    schema.createIndex("sign_in_attempts_by_subject").on("sign_in_attempts").column("subject"),
    schema.createIndex("sign_in_attempts_by_address").on("sign_in_attempts").column("address"),
    schema.createTable("sign_in_settings").addColumn("name", "text", key).addColumn("value", "text", required),
  ];
  for (const statement of statements) await statement.execute();

  for (const [table, layout] of Object.entries(LIBRARY_TABLES)) {
    const columns = layout.split(/\s+/).map((word) => ({ name: word.replace(/\W$/, ""), mark: word.at(-1) }));
    let creation = schema.createTable(table).addColumn("id", "text", key);
    for (const { name, mark } of columns) creation = creation.addColumn(name, mark === "#" ? "integer" : "text");
    await creation.execute();
    for (const { name, mark } of columns.filter(({ mark }) => mark === "!" || mark === "*")) {
      const index = schema.createIndex(`${table}_by_${name}`).on(table).column(name);
      await (mark === "!" ? index.unique() : index).execute();
    }
  }
}
