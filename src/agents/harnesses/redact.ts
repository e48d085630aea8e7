import { findSecrets, maskSecrets } from "../../core/store/secrets.ts";
import { Refusal } from "../../lib/errors.ts";
import { oneLine } from "../../lib/text.ts";
import { checkNesting } from "./nesting.ts";

export type Config = Record<string, unknown> | string;

export interface Redaction {
  /** The keys that lead to it. Empty in a file that is only text. */
  path: string;
  category: string;
}

export const MAX_CONFIG_BYTES = 512 * 1024;

const MASK = "[REDACTED]";
const SECRET_NAME =
  /secret|passw(?:or)?d|passphrase|(?:^|[\W_])(?:pass|pwd|key|pat)$|token$|(?:api|access|private)[_-]?keys?$|auth$|authorization|credential|cookie/i;
/** Where hosts keep what they pass to a server, under any name. */
const SECRET_HOLDER = /^(?:env|(?:http_)?headers)$/i;
const REFERENCE = /^(?:Bearer )?\$(?:\{[\w:]+\}|[A-Z_]+)$/;
const SWITCH = /^(?:\d{1,3}|true|false)$/i;

/**
 * A config without its secrets. A value goes whole if the scanner finds one in it, or if its place gives it away:
 * in a config even a plain word is a password when its key says so.
 */
export function redact(config: Config): { config: Config; report: Redaction[] } {
  checkNesting(config, "The config");
  if (Buffer.byteLength(JSON.stringify(config)) > MAX_CONFIG_BYTES)
    throw new Refusal("too_large", `A config may have at most ${MAX_CONFIG_BYTES >> 10} KB.`);
  if (typeof config === "string") {
    const { text, kinds } = maskSecrets(config);
    return { config: text, report: kinds.map((category) => ({ path: "", category })) };
  }

  const report: Redaction[] = [];
  const masked = (path: string[], category: string): string => {
    report.push({ path: oneLine(path.join("."), 200), category });
    return MASK;
  };
  const clean = (value: unknown, path: string[], suspicion?: string): unknown => {
    if (Array.isArray(value))
      return value.map((item, place) => {
        const flag = /^--?([\w-]+)$/.exec(String(value[place - 1]))?.[1];
        return clean(item, [...path, String(place)], suspicion ?? (flag && suspicionOf(flag)));
      });
    if (typeof value === "object" && value !== null) {
      const members = Object.entries(value).map(([given, inner], place) => {
        const key = findSecrets(given).length > 0 ? `${masked(path, "secret as a key")} ${place}` : given;
        // A server called `secrets` or `oauth` is not itself a secret.
        const isNameOnly = /^mcp_?servers$/i.test(path.at(-1) ?? "");
        return [key, clean(inner, [...path, key], suspicion ?? (isNameOnly ? undefined : suspicionOf(key)))];
      });
      return Object.fromEntries(members);
    }
    if (typeof value !== "string" && typeof value !== "number") return value;
    const text = String(value);
    if (text === "" || text === MASK || REFERENCE.test(text) || SWITCH.test(text)) return value;
    const category = findSecrets(text)[0]?.kind ?? suspicion ?? assignedIn(text);
    return category ? masked(path, category) : value;
  };
  return { config: clean(config, []) as Config, report };
}

function suspicionOf(key: string): string | undefined {
  if (SECRET_NAME.test(key)) return "named as a secret";
  return SECRET_HOLDER.test(key) ? "variable or header" : undefined;
}

/** As in `--password=swordfish`, `?key=abc` or `postgres://ana:swordfish@host`. */
function assignedIn(text: string): string | undefined {
  const names = [...text.matchAll(/(?<![\w-])([\w-]{1,60})=["']?[^\s$"']|(?<![\w-])(--[\w-]{1,60}) +["']?[^\s$"'-]/g)];
  if (names.some(([, name, flag]) => SECRET_NAME.test(name ?? flag ?? ""))) return "named as a secret";
  return /:\/\/[^\s:/@]{0,100}:[^\s$@/][^\s@/]{0,200}@/.test(text) ? "password in a URL" : undefined;
}
