import { PrecedentError } from "../../lib/errors.ts";
import { DEFAULT_OPEN_RECORDS } from "../data/team.ts";
import { type OidcConfig, oidcConfigOf } from "./sign-in/oidc-config.ts";

export interface HubConfig {
  host: string;
  port: number;
  /** An origin. Absent if members reach the hub at the address that it listens on. */
  publicUrl: string | undefined;
  databaseUrl: string | undefined;
  /** Addresses and subnets whose X-Forwarded-For is believed. */
  trustedProxies: string[];
  /** Requests a minute; 0 for no limit. */
  tokenLimit: number;
  addressLimit: number;
  /** Refused credentials a minute from one address; 0 for no limit. */
  guessLimit: number;
  openRecords: number;
  /** The most that one file of a drive may have. */
  uploadMegabytes: number;
  logLevel: string;
  oidc: OidcConfig | undefined;
}

export interface HubFlags {
  host?: string;
  port?: number;
  public_url?: string;
}

const LOG_LEVELS = ["debug", "info", "warn", "error", "silent"];

/** A flag wins over its variable. */
export function configOf(flags: HubFlags, env: NodeJS.ProcessEnv): HubConfig {
  const text = (name: string): string | undefined => env[name]?.trim() || undefined;
  const whole = (name: string, fallback: number, min = 0, max = 1e9): number => {
    const value = Number(text(name) ?? fallback);
    if (Number.isInteger(value) && value >= min && value <= max) return value;
    throw invalidSetting(name, `a whole number from ${min} to ${max}`, env[name]);
  };
  const logLevel = text("PRECEDENT_HUB_LOG_LEVEL")?.toLowerCase() ?? "info";
  if (!LOG_LEVELS.includes(logLevel))
    throw invalidSetting("PRECEDENT_HUB_LOG_LEVEL", `one of ${LOG_LEVELS.join(", ")}`, logLevel);
  const publicUrl = flags.public_url ?? text("PRECEDENT_HUB_PUBLIC_URL");
  return {
    host: flags.host ?? text("PRECEDENT_HUB_HOST") ?? "127.0.0.1",
    port: flags.port ?? whole("PRECEDENT_HUB_PORT", 7410, 0, 65_535),
    publicUrl: publicUrl && originOf(publicUrl),
    databaseUrl: text("PRECEDENT_DATABASE_URL"),
    trustedProxies: text("PRECEDENT_HUB_TRUSTED_PROXIES")?.split(/[\s,]+/) ?? [],
    tokenLimit: whole("PRECEDENT_HUB_TOKEN_LIMIT", 1200),
    addressLimit: whole("PRECEDENT_HUB_ADDRESS_LIMIT", 2400),
    guessLimit: whole("PRECEDENT_HUB_GUESS_LIMIT", 10),
    openRecords: whole("PRECEDENT_HUB_OPEN_RECORDS", DEFAULT_OPEN_RECORDS, 1, 100_000),
    uploadMegabytes: whole("PRECEDENT_HUB_UPLOAD_MB", 500, 1, 100_000),
    logLevel,
    oidc: oidcConfigOf(env),
  };
}

function originOf(text: string): string {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (url && /^https?:$/.test(url.protocol) && url.href === `${url.origin}/`) return url.origin;
  throw invalidSetting("The public URL", "an origin with no path, such as https://hub.example.com", text);
}

export function invalidSetting(name: string, expected: string, given: string | undefined): PrecedentError {
  return new PrecedentError("invalid_setting", `${name} must be ${expected}, not ${JSON.stringify(given)}.`);
}
