import { posix } from "node:path";
import { isFolderText, markupOf } from "../log-files.ts";
import { isSerial, numberInName } from "./naming.ts";

const TRANSLATION = /\.[a-z]{2}(?:[-_][a-z]{2,4})?$/;

/** What the names of a log's files say about each other. */
export class Listing {
  /** Paths in lower case, without extensions. A folder that has a README is among them. */
  readonly #stems = new Set<string>();
  readonly #numbers = new Set<number>();
  /** Those with numbered or dated files in them. */
  readonly #series = new Set<string>();

  constructor(paths: string[]) {
    for (const path of paths.filter(markupOf)) {
      const stem = isFolderText(path) ? posix.dirname(path).toLowerCase() : stemOf(path);
      this.#stems.add(stem);
      if (isSerial(path)) this.#series.add(posix.dirname(stem));
      const number = numberInName(path);
      if (number !== undefined) this.#numbers.add(number);
    }
  }

  /** `0007-queues.de.md` beside `0007-queues.md`. */
  isTranslation(path: string): boolean {
    const stem = stemOf(path);
    return TRANSLATION.test(stem) && this.#stems.has(stem.replace(TRANSLATION, ""));
  }

  /** A file such as `0007-queues/benchmarks.md`, where `0007-queues` is a decision. */
  isAnnex(path: string): boolean {
    if (isSerial(path)) return false;
    const names = posix.dirname(path).toLowerCase().split("/");
    return names.some((_, at) => {
      const folder = names.slice(0, at + 1).join("/");
      return this.#stems.has(folder) && isSerial(`${folder}.md`) && !this.#series.has(folder);
    });
  }

  /** The README of a folder of decisions, such as `02-billing/README.md`. */
  isIndex(path: string): boolean {
    return isFolderText(path) && this.#series.has(posix.dirname(path).toLowerCase());
  }

  hasFileFor(number: number | undefined): boolean {
    return number !== undefined && this.#numbers.has(number);
  }
}

function stemOf(path: string): string {
  return path.replace(/\.\w+$/, "").toLowerCase();
}
