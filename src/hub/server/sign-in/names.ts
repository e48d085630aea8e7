export const COOKIE_PREFIX = "precedent";
export const OIDC_PROVIDER = "oidc";
/** Carries the caller's address, as the hub worked it out, to better-auth. */
export const ADDRESS_HEADER = "x-precedent-address";

export function sessionCredential(id: string): string {
  return `session:${id}`;
}
