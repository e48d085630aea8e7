import { keyOf } from "./options.ts";
import { PRODUCT_PACKAGES } from "./products.ts";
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
