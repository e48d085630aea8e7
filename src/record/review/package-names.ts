import { keyOf, spellingsOf } from "../decisions/options.ts";
import { PRODUCT_PACKAGES } from "../decisions/products.ts";
import type { Use } from "./uses.ts";

/** Parts of a package's name that say only what it is written for. */
const AFFIX =
  /^(?:node|py|python3?|go|golang|rs|ruby|rails|php|java|js|ts|es|client|sdk|driver|core|cli|api|orm|lib|bin|binary|official|server|v?\d+)$/;
const REVERSED_DOMAIN = /^(?:org|com|io|net|dev|co|ch|de|fr|me|info|edu|ai|javax?|jakarta)\./;
/** Those who publish many unrelated things, each under a name of its own. */
const UMBRELLA = /^(?:apache|google|github|eclipse|squareup|amazon|microsoft|jboss|codehaus|fasterxml)$/;

/** The keys that a package, module or image goes by: `@scope/thing`, `host.com/owner/thing/v2`, `org.thing:thing-core`. */
export function packageKeys(use: Use): string[] {
  const names = namesOf(use);
  const cores = names.map((one) =>
    one
      .split(/[-_.]/)
      .filter((piece) => !AFFIX.test(piece))
      .join(""),
  );
  return [...names, ...cores].flatMap((one) => [
    keyOf(one),
    PRODUCT_PACKAGES.get(one) ?? PRODUCT_PACKAGES.get(keyOf(one)) ?? "",
  ]);
}

/** What to search a repository for, to find the thing with this key that a package's name stands for. */
export function searchTermsOf(key: string, name: string): string[] {
  const spelled = new RegExp([...key.replaceAll(" ", "")].join("[\\W_]{0,2}"), "i").exec(name)?.[0];
  // A manifest may keep a group apart from its artifact, and an image apart from its registry.
  const own = (spelled ?? name).split(/[:/]+/).findLast((part) => !/^v\d+$/.test(part)) ?? name;
  // Shorter ones, such as `pg`, are in nearly every file.
  return [own.toLowerCase(), ...spellingsOf(key).filter((spelling) => spelling.length > 3)];
}

/** The start of an import that says whose it is: `@scope/thing`, `host.com/owner/thing`, `org.owner.thing`, `thing`. */
export function packageOf(imported: string): string {
  const parts = imported.split(imported.includes("/") ? "/" : /[.:\\]+/);
  const isAddress = REVERSED_DOMAIN.test(imported) || parts[0]?.includes(".");
  return parts.slice(0, isAddress ? 3 : /^[@A-Z]/.test(imported) ? 2 : 1).join("/");
}

function namesOf({ name: written, ecosystem }: Use): string[] {
  const name = written.toLowerCase().replace(/^@types\//, "");
  const segments = name.split(/[/:\\]+/);
  const [first = "", second = "", third] = segments;
  if (ecosystem === "image") return [name, segments.at(-1) ?? ""];
  if (ecosystem === "maven" || (REVERSED_DOMAIN.test(name) && !name.includes("/"))) {
    const parts = first.split(".");
    const prefixes = parts.slice(1).map((_, at) => parts.slice(0, at + 2).join("."));
    const at = !REVERSED_DOMAIN.test(name) ? 0 : UMBRELLA.test(parts[1] ?? "") ? 2 : 1;
    const owner = (parts[at] ?? "").replace(/^project/, "");
    return [name, second, owner, parts.slice(at, at + 2).join("-"), ...prefixes];
  }
  if (ecosystem === "composer" || ecosystem === "action" || ecosystem === "terraform") return [name, first, second];
  if (segments.length > 1 && first.includes(".") && !first.endsWith(".js")) {
    const hasOwner = third && !/^v\d+$/.test(third);
    return hasOwner ? [third, `${second}/${third}`, `${first}/${second}/${third}`] : [second, `${first}/${second}`];
  }
  return first.startsWith("@") ? [first + second, first.slice(1)] : [name, first, first.split(".")[0] ?? ""];
}
