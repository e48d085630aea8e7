import { keep } from "../../core/search/cache-budget.ts";
import type { Alternative } from "../decisions/decision.ts";
import type { DecisionSummary } from "../decisions/decisions.ts";
import { adoptedIn, keyOf, type Option, optionsIn, stemsOf } from "./options.ts";
import { PRODUCT_NAMES, PRODUCT_PACKAGES } from "./products.ts";
import type { Use } from "./uses.ts";

export interface Rejection extends Option {
  decision: DecisionSummary;
  alternative: Alternative;
}

/** Where a use was found. */
export interface Surroundings {
  /** The file's path and the line. */
  text: string;
  isGovernedBy(decision: DecisionSummary): boolean;
}

/** Parts of a package's name that say only what it is written for. */
const AFFIX =
  /^(?:node|py|python|go|rs|ruby|js|ts|es|client|sdk|driver|core|cli|api|orm|lib|bin|binary|official|v?\d+)$/;
const PIECES = /[^A-Za-z0-9]+|(?<=[a-z])(?=[A-Z])|(?<=[A-Z0-9])(?=[A-Z][a-z]{2})/;
const MAX_RUN = 4;

/** Everything that the decisions rejected, looked up by what a line of code uses. */
export class Rejections {
  readonly #byKey = new Map<string, Rejection[]>();
  /** The decisions whose titles take a name up. */
  readonly #adopters = new Map<string, Set<DecisionSummary>>();
  readonly #named = new Map<string, Rejection[]>();

  constructor(decisions: DecisionSummary[]) {
    for (const decision of decisions) {
      for (const alternative of decision.rejected) {
        for (const option of optionsIn(alternative.name)) {
          const rejection = { ...option, decision, alternative };
          if (!this.#byKey.get(option.key)?.push(rejection)) this.#byKey.set(option.key, [rejection]);
        }
      }
    }
    for (const decision of decisions) {
      for (const key of adoptedIn(decision.title).filter((one) => this.#byKey.has(one)))
        this.#adopters.set(key, (this.#adopters.get(key) ?? new Set()).add(decision));
    }
  }

  get isEmpty(): boolean {
    return this.#byKey.size === 0;
  }

  /** The rejections that have the name of what is used. */
  namedBy({ kind, name }: Use): Rejection[] {
    let named = this.#named.get(`${kind} ${name}`);
    if (!named) {
      const lookUp = (keys: string[]): Rejection[] => keys.flatMap((key) => this.#byKey.get(key) ?? []);
      // A client carries its server's name anywhere in its own. A tool's name there, as in `toml-eslint-parser`, says less.
      const inside = lookUp(runsOf(name.split(PIECES), "").map(keyOf)).filter(
        ({ key, isUnmistakable }) =>
          isUnmistakable && (kind === "code" || PRODUCT_NAMES.has(key) || keyOf(name).startsWith(key)),
      );
      const exact = kind === "code" ? runsOf(stemsOf(name), " ").filter((run) => run.includes(" ")) : packageKeys(name);
      named = [...new Set([...lookUp(exact), ...inside])];
      keep(this.#named, `${kind} ${name}`, named, 100 + name.length * 2);
    }
    return named;
  }

  /** Whether this use is what the decision rejected, and not the same thing doing another job. */
  applies({ key, scope, about, decision }: Rejection, { kind }: Use, where: Surroundings): boolean {
    const isGoverned = where.isGovernedBy(decision);
    const isInScope = isGoverned || decision.files.length === 0;
    const adopters = this.#adopters.get(key);
    if (scope === "phrase") return isInScope && !adopters;
    if (scope === "whole") return isGoverned || !adopters || (adopters.size === 1 && adopters.has(decision));

    const nearby = new Set(stemsOf(where.text));
    const shared = about.filter((stem) => nearby.has(stem)).length;
    if (adopters) return about.length > 0 && shared === about.length && !adopters.has(decision);
    if (kind === "dependency" || kind === "service") return true;
    return scope === "purpose" ? isInScope || shared > 0 || about.length === 0 : shared > 0 && shared === about.length;
  }
}

/** The names that a package, module or image goes by: `@scope/thing`, `host.com/owner/thing/v2`, `thing.part`. */
function packageKeys(name: string): string[] {
  const segments = name
    .toLowerCase()
    .replace(/^@types\//, "")
    .split(/[/:\\]+/);
  const [first = "", second = "", third] = segments;
  const isHosted = segments.length > 1 && first.includes(".") && !first.endsWith(".js");
  const scoped = first.startsWith("@") ? [first + second, first.slice(1)] : [first, first.split(".")[0] ?? ""];
  const names = isHosted ? [third && !/^v\d+$/.test(third) ? third : second] : scoped;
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

function runsOf(pieces: string[], separator: string): string[] {
  return pieces.flatMap((_, start) =>
    pieces.slice(start, start + MAX_RUN).map((_piece, extra) => pieces.slice(start, start + extra + 1).join(separator)),
  );
}
