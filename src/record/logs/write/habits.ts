import { posix } from "node:path";
import type { FollowedAdr } from "../follow/readings.ts";
import type { StatedStatus } from "../read/stages.ts";
import { type Wording, wordingIn } from "./wording.ts";

/** How a log words a status, learnt from its ADRs. Each list starts with its own words and ends with ours. */
export class Habits {
  readonly wording: Wording;
  readonly #adrs: FollowedAdr[];
  readonly #isLowerCase: boolean;

  /** `adrs` is in the log's order. `example` is a status that its template gives. */
  constructor(adrs: FollowedAdr[], language: string, example = "") {
    this.#adrs = adrs.filter((adr) => adr.language === language).reverse();
    this.wording = wordingIn(language);
    const written = this.#adrs.find(({ statusText }) => statusText)?.statusText ?? example;
    this.#isLowerCase = /^\P{L}*\p{Ll}/u.test(written);
  }

  statusWords(status: StatedStatus): string[] {
    const own = this.#adrs
      .filter((adr) => adr.status === status && !isReplaced(adr) && !/super[sc]ee?d|replac|amend/i.test(adr.statusText))
      .map(({ statusText }) => statusPhraseOf(statusText.replace(/[*_`]/g, "")))
      .filter((phrase) => /\p{L}/u.test(phrase) && phrase.split(" ").length <= 3);
    return [
      commonest(own.slice(0, 20)) ?? [],
      this.#cased(this.wording[status]),
      this.#cased(wordingIn("en")[status]),
    ].flat();
  }

  /** Each has `$1` for the successor's name. */
  supersededPhrases(): string[] {
    const own = this.#adrs
      .filter((adr) => adr.status === "retired" && isReplaced(adr))
      .flatMap(
        ({ statusText }) =>
          /^(\P{L}*\p{L}+(?: \p{Ll}+)?) (?:\[|link:|xref:|`|:\w+:|ADR|\d)/u.exec(statusText)?.[1] ?? [],
      );
    const ours = [this.wording, wordingIn("en")].map(({ supersededBy }) => this.#cased(supersededBy));
    return [...own.slice(0, 1).map((phrase) => `${phrase} $1`), ...ours];
  }

  /** adr-tools long wrote "Supercedes", and a log that has it goes on with it. */
  supersedesPhrases(): string[] {
    const own = /^\W*superceded/i.test(this.supersededPhrases()[0] ?? "") ? ["Supercedes $1"] : [];
    return [...own, this.wording.supersedes, wordingIn("en").supersedes];
  }

  #cased(words: string): string {
    return this.#isLowerCase ? words.toLowerCase() : words;
  }
}

/** The status itself, without the date, name or remark that follows it. */
export function statusPhraseOf(statusText: string): string {
  const opening = /^[^\p{L}\p{N}[{<]*[\p{L}\p{M}]+(?: [\p{L}\p{M}]+)*/u.exec(statusText)?.[0] ?? "";
  const phrase = /^\P{L}*(?:in|under|on|en|em|not) \p{L}+|^\P{L}*[\p{L}\p{M}]+/iu.exec(opening);
  return phrase?.[0] ?? "";
}

/** The ADRs that a new one will stand among: those of the topmost folder that has any, or of `near`'s. */
export function neighboursAmong(adrs: FollowedAdr[], near?: FollowedAdr): FollowedAdr[] {
  const depthOf = (adr: FollowedAdr): number => folderOf(adr).split("/").length;
  const current = adrs.filter(({ status }) => status === "active" || status === "proposed");
  const pool = current.length > 0 ? current : adrs;
  const top = pool.reduce((least, adr) => Math.min(least, depthOf(adr)), Number.POSITIVE_INFINITY);
  const model = near ?? pool.findLast((adr) => depthOf(adr) === top);
  return model ? adrs.filter((adr) => folderOf(adr) === folderOf(model)) : [];
}

/** An ADR that has a folder to itself lies where that folder does. */
function folderOf({ span, id }: FollowedAdr): string {
  const folder = posix.dirname(span.file);
  return posix.basename(folder).includes(id) && !posix.basename(span.file).includes(id)
    ? posix.dirname(folder)
    : folder;
}

function isReplaced({ claims }: FollowedAdr): boolean {
  return claims.some(({ relation }) => relation === "supersededBy");
}

/** Of equally common ones, the first. */
export function commonest<Value>(values: Value[]): Value | undefined {
  const counts = new Map<Value, number>();
  for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1);
  return [...counts].sort(([, a], [, b]) => b - a)[0]?.[0];
}
