interface Stamped {
  id: string;
  createdAt: string;
  updatedAt: string;
}

/** `scopes` and `resources` are JSON arrays. */
interface OAuthToken {
  id: string;
  token: string;
  clientId: string;
  userId: string;
  scopes: string;
  resources: string | null;
  createdAt: string;
  expiresAt: string;
  revoked: string | null;
}

/** The `auth_` and `oauth_` tables are better-auth's. Only the columns that we use ourselves are typed. */
export interface SignInTables {
  sign_in_links: {
    hash: string;
    purpose: "first-run" | "invitation" | "reset" | "sign-in";
    /** Null for the first run. */
    member_id: string | null;
    expires_at: string;
  };
  /** Guesses that failed or are still being checked. `subject` is a hash, since people mistype passwords as emails. */
  sign_in_attempts: { id: string; subject: string; address: string; time: string };
  sign_in_settings: { name: "secret" | "url"; value: string };
  /** Its `id` is the member's. */
  auth_users: Stamped & { name: string; email: string; emailVerified: number };
  auth_accounts: Stamped & { userId: string; providerId: string; accountId: string; password: string | null };
  auth_sessions: { id: string; userId: string; expiresAt: string };
  auth_verifications: { expiresAt: string };
  oauth_clients: {
    id: string;
    clientId: string;
    name: string | null;
    createdAt: string | null;
    scopes: string | null;
    redirectUris: string;
    grantTypes: string | null;
    tokenEndpointAuthMethod: string | null;
    applicationType: string | null;
  };
  oauth_access_tokens: OAuthToken & { confirmation: string | null };
  oauth_refresh_tokens: OAuthToken;
  oauth_consents: { clientId: string; userId: string };
  oauth_device_codes: { userId: string | null; expiresAt: string };
  oauth_client_assertions: { expiresAt: string };
}
