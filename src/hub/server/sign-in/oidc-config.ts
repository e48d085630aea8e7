import { PrecedentError } from "../../../lib/errors.ts";
import { isLoopback } from "../../../lib/loopback.ts";

export interface OidcConfig {
  issuer: string;
  clientId: string;
  clientSecret: string | undefined;
  /** As the sign-in button names the provider. */
  name: string;
  /** Its addresses count as verified even where it does not say so. */
  trustsEmail: boolean;
  /** Passwords are turned off. */
  isOnlyWay: boolean;
}

export function oidcConfigOf(env: NodeJS.ProcessEnv): OidcConfig | undefined {
  const text = (name: string): string | undefined => env[`PRECEDENT_OIDC_${name}`]?.trim() || undefined;
  const invalid = (name: string, expected: string): PrecedentError =>
    new PrecedentError("invalid_setting", `PRECEDENT_OIDC_${name} must be ${expected}.`);
  const flag = (name: string): boolean => {
    const value = text(name) ?? "0";
    if (!/^(?:[01]|true|false)$/i.test(value)) throw invalid(name, "1 or 0");
    return /^(?:1|true)$/i.test(value);
  };
  const [issuer, clientId, clientSecret] = [text("ISSUER"), text("CLIENT_ID"), text("CLIENT_SECRET")];
  const isOnlyWay = flag("ONLY");
  if (!issuer && !clientId && !clientSecret && !isOnlyWay) return undefined;

  const url = issuer && URL.canParse(issuer) ? new URL(issuer) : undefined;
  if (!url || !(url.protocol === "https:" || (url.protocol === "http:" && isLoopback(url.hostname))))
    throw invalid("ISSUER", "the provider's https:// address");
  if (!clientId) throw invalid("CLIENT_ID", "the id that the provider gave this hub");
  return {
    issuer: url.href.replace(/\/(?:\.well-known\/openid-configuration)?$/, ""),
    clientId,
    clientSecret,
    name: text("NAME") ?? "single sign-on",
    trustsEmail: flag("TRUST_EMAIL"),
    isOnlyWay,
  };
}
