import { keep } from "../../core/search/cache-budget.ts";
import { FilePatterns, type Repository } from "../decisions/governing.ts";
import { keyOf, type Option, spellingsOf, stemsOf } from "../decisions/options.ts";
import { PRODUCT_NAMES } from "../decisions/products.ts";
import { packageKeys, packageOf } from "./package-names.ts";
import { type Rejection, type Rules, type Ruling, type Rulings, rulingsOf } from "./rulings.ts";
import type { Use } from "./uses.ts";

/** Only what is sure may stop an act or fail a check. */
export type Certainty = "sure" | "doubtful";

export interface Match {
  rejection: Rejection;
  /** The use has the very name, and not one that holds it. */
  isExact: boolean;
}

/** Where a use was found. */
export interface Surroundings {
  /** The file's path and the line. */
  text: string;
  isGoverned: boolean;
}

const PIECES = /[^A-Za-z0-9]+|(?<=[a-z])(?=[A-Z])|(?<=[A-Z0-9])(?=[A-Z][a-z]{2})/;
/** As in `eslint-plugin-no-jquery`. */
const DISOWNED = /\b(?:no|not|dont|without)-.*/;
const MAX_RUN = 4;

/** Everything that decisions and conventions rejected, looked up by what a line of code uses. */
export class Rejections {
  readonly #rulings: Rulings[];
  readonly #patterns: FilePatterns;
  readonly #named = new Map<string, Match[]>();
  #spellings: string[] | undefined;

  constructor(rules: Rules, repository: Repository) {
    this.#rulings = rulingsOf(rules);
    this.#patterns = new FilePatterns(repository);
  }

  /** One that names only another repository's files does not. */
  #holdsHere({ files }: Ruling): boolean {
    return files.length === 0 || this.#patterns.own(files).length > 0;
  }

  #having(keys: string[]): Rejection[] {
    const found: Rejection[] = [];
    for (const key of keys)
      for (const rulings of this.#rulings) if (rulings.keys.has(key)) found.push(...rulings.rejecting(key));
    return found.filter(({ ruling }) => this.#holdsHere(ruling));
  }

  #adoptersOf(key: string): Set<Ruling> | undefined {
    const adopters = this.#rulings.flatMap((rulings) => rulings.adopting(key)).filter((one) => this.#holdsHere(one));
    return adopters.length > 0 ? new Set(adopters) : undefined;
  }

  get isEmpty(): boolean {
    return this.#rulings.every(({ keys }) => keys.size === 0);
  }

  /** False if no rejected package is named anywhere in the text, which then needs no parser. */
  mayBeNamedIn(text: string): boolean {
    this.#spellings ??= this.#rulings
      .flatMap(({ keys }) => [...keys])
      .flatMap((key) => (key.includes(" ") ? [] : spellingsOf(key)));
    const letters = text.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, "");
    // A few letters, such as `pg`, turn up by chance in any long text.
    const isPiece = (spelling: string): boolean => text.split(PIECES).some((piece) => piece.toLowerCase() === spelling);
    return this.#spellings.some((spelling) => letters.includes(spelling) && (spelling.length > 2 || isPiece(spelling)));
  }

  /** The rejections that have the name of what is used. */
  namedBy(use: Use): Match[] {
    const key = `${use.kind} ${use.ecosystem} ${use.name}`;
    let named = this.#named.get(key);
    if (!named) {
      named = this.#lookUp(use);
      keep(this.#named, key, named, 100 + use.name.length * 2);
    }
    return named;
  }

  #lookUp(use: Use): Match[] {
    const { kind, name } = use;
    const own = kind === "code" ? name : kind === "import" ? (/[.\\](\w+)$/.exec(name)?.[1] ?? "") : "";
    const exact = new Set([
      ...this.#having([keyOf(own)]).filter(({ symbol }) => symbol === own),
      ...(kind === "code" ? [] : this.#having(packageKeys(use))),
    ]);
    // A client carries its server's name anywhere in its own. A tool's name there, as in `toml-eslint-parser`, says less.
    const inside = this.#having(runsOf(name.replace(DISOWNED, "").split(PIECES), "").map(keyOf)).filter(
      ({ key, isUnmistakable, scope, symbol }) =>
        PRODUCT_NAMES.has(key) ||
        // Bundler loads a gem with no import, so its module is the only sign of it: `PaperTrail` for `paper_trail`.
        (kind === "code" &&
          symbol?.includes("_") &&
          /^[A-Z][a-z\d]+[A-Z][a-zA-Z\d]*$/.test(name) &&
          keyOf(name) === key) ||
        (keyOf(name).startsWith(key) &&
          (isUnmistakable ? kind !== "code" : kind === "dependency" && scope === "whole")),
    );
    const phrases = kind === "code" ? this.#having(runsOf(stemsOf(name), " ").filter((run) => run.includes(" "))) : [];
    return [...new Set([...exact, ...inside, ...phrases])].map((rejection) => ({
      rejection,
      isExact: exact.has(rejection),
    }));
  }

  /** How sure it is that this use is what was rejected. Nothing, if it is the same thing doing another job. */
  certaintyOf({ rejection, isExact }: Match, use: Use, { text, isGoverned }: Surroundings): Certainty | undefined {
    const { key, scope, about, ruling } = rejection;
    const isInScope = isGoverned || ruling.files.length === 0;
    const adopters = this.#adoptersOf(key);
    const doubtfulIf = (holds: boolean): Certainty | undefined => (holds ? "doubtful" : undefined);
    if (scope === "phrase") return doubtfulIf(isInScope && !adopters);

    const best = isTheThing(rejection, use, isExact) && (use.kind !== "code" || isInScope) ? "sure" : "doubtful";
    if (scope === "whole") {
      if (!adopters || (adopters.size === 1 && adopters.has(ruling))) return best;
      return isGoverned ? best : undefined;
    }
    const nearby = new Set(stemsOf(text));
    const shared = about.filter((stem) => nearby.has(stem)).length;
    const isTheJob = about.length > 0 && shared === about.length;
    if (adopters) return doubtfulIf(isTheJob && !adopters.has(ruling));
    const isDeclared = use.kind === "dependency" || use.ecosystem === "image";
    if (scope === "aspect") return doubtfulIf(isTheJob || (isDeclared && isExact));
    if (isDeclared || isInScope || shared > 0 || about.length === 0) return best;
    return doubtfulIf(use.kind === "service");
  }
}

/** Whether the name is the rejected thing's, and not just like it. */
function isTheThing({ key, isUnmistakable }: Option, { kind, name, mayBeData }: Use, isExact: boolean): boolean {
  if (mayBeData || isExact) return !mayBeData;
  if (kind === "code" || !isUnmistakable) return false;
  // Deep in an import, a product's name may be that of the project's own module.
  return kind !== "import" || runsOf(packageOf(name).split(PIECES), "").some((run) => keyOf(run) === key);
}

function runsOf(pieces: string[], separator: string): string[] {
  return pieces.flatMap((_, start) =>
    pieces.slice(start, start + MAX_RUN).map((_piece, extra) => pieces.slice(start, start + extra + 1).join(separator)),
  );
}
