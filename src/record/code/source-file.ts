import { closeSync, constants, fstatSync, openSync, readFileSync } from "node:fs";
import type { Countable } from "../../core/search/impacts.ts";
import { hasCode } from "../../lib/errors.ts";
import { normalized } from "../../lib/text-file.ts";
import { detached, wordCountsOf } from "./word-counts.ts";

const MAX_SOURCE_BYTES = 1024 * 1024;
/** Lines this long on average were written by a program. */
const MINIFIED_LINE = 1000;

const SECRET_NAME =
  /^(?:\.env(?:rc|[._-].*)?|.*\.(?:env|pem|key|p8|p12|pfx|jks|keystore|kdbx|ppk|tfvars|tfstate(?:\.backup)?)|id_(?:rsa|dsa|ecdsa|ed25519).*|\.(?:npmrc|pypirc|netrc|pgpass|htpasswd|git-credentials|dev\.vars|ssh|aws|gnupg|kube)|\.?(?:secrets?|credentials)\.(?:json|ya?ml|toml|ini|txt)|credentials)$/i;
const GENERATED_NAME = /(?:\.(?:lock|map|min\.js|min\.css|svg)|-lock\.(?:json|yaml)|^go\.sum)$/i;

const utf8 = new TextDecoder();

/** Files and folders that are never read, whether git ignores them or not. */
export function isWithheld(name: string, isFolder: boolean): boolean {
  if (name === ".git" || name === ".precedent") return true;
  return isFolder ? name[0] === "." && SECRET_NAME.test(name) : SECRET_NAME.test(name) || GENERATED_NAME.test(name);
}

/** Nothing for what is gone, a link, too large, binary or minified. */
export function readSource(file: string): string | undefined {
  let handle: number | undefined;
  try {
    handle = openSync(file, constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK);
    const stats = fstatSync(handle);
    if (!stats.isFile() || stats.size > MAX_SOURCE_BYTES) return undefined;
    const bytes = readFileSync(handle);
    if (bytes.includes(0)) return undefined;
    const text = normalized(utf8.decode(bytes));
    return isMinified(text) ? undefined : text;
  } catch (error) {
    if (hasCode(error, "ENOENT", "ENOTDIR", "ELOOP", "EACCES", "EPERM", "EISDIR", "ENXIO")) return undefined;
    throw error;
  } finally {
    if (handle !== undefined) closeSync(handle);
  }
}

function isMinified(text: string): boolean {
  let at = 0;
  for (let needed = text.length / MINIFIED_LINE - 5; needed > 0; needed--) {
    at = text.indexOf("\n", at) + 1;
    if (at === 0) return true;
  }
  return false;
}

// Parsing every file would take ten times as long as indexing it. These patterns find most declared names, which is
// enough to rank a declaration above its uses; the files that a query returns are then parsed properly.
const DECLARED =
  /\b(?:function|class|interface|type|enum|struct|trait|record|module|def|fn|func) (?:\([^()\n]{1,80}\) |self\.)?([A-Za-z_$][\w$]{0,80})(?=[(<:]| [({<=]| (?:extends|implements|struct|interface)\b|$)|^(?:export |pub )?(?:const|let|var|static) ([A-Za-z_$][\w$]{0,80})\b(?! = require)|^[ \t]{1,12}(?:[\w<>[\],.?]{1,60} ){0,5}#?([A-Za-z_$][\w$]{0,80})\([^\n(]{0,200}\)(?::[^\n{;]{1,80}| throws [\w, ]{1,80})?\s{1,13}\{$/gm;

/** What the ranker is given for a file. */
export function documentOf(path: string, text: string): Countable {
  const keys = new Set<string>();
  for (const match of text.matchAll(DECLARED)) keys.add(match[1] ?? match[2] ?? match[3] ?? "");
  return { title: titleOf(path), keys: [...keys].map(detached), body: wordCountsOf(text) };
}

/** The name and its two folders: those further up are shared by too many files to say anything. */
export function titleOf(path: string): string {
  return path
    .split("/")
    .slice(-3)
    .join(" ")
    .replace(/(?<=\w)\.\w+$/, "");
}
