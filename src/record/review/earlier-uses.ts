import { posix } from "node:path";
import { isManifest, mayDeclare } from "../dependencies/manifests.ts";
import { searchTermsOf } from "./package-names.ts";
import type { Rejections } from "./rejections.ts";
import type { RepositoryFiles } from "./repository-files.ts";
import type { Rejection } from "./rulings.ts";
import { syntaxOf } from "./syntax.ts";
import { linesOf, type Passage, type Revision, type Use, usesInAll, wholeFile } from "./uses.ts";

/** What so many files use is how things are done here, whatever was decided. */
export const EVERYWHERE = 10;
/** Files that only mention a name are read too, so there must be an end. */
const MAX_FILES_READ = 60;

export interface EarlierUse {
  /** How many files used the rejected thing in the same way, up to `EVERYWHERE`. */
  count: number;
  /** One of them declares or installs this very package or image. */
  isDeclared: boolean;
  /** The same change takes this very use out of another file. */
  hasMoved: boolean;
}

/** How the repository used a rejected thing before a change. */
export class EarlierUses {
  readonly #rejections: Rejections;
  readonly #revisions: Revision[];
  readonly #files: RepositoryFiles | undefined;
  readonly #known = new Map<string, Promise<EarlierUse>>();

  constructor(rejections: Rejections, revisions: Revision[], files: RepositoryFiles | undefined) {
    this.#rejections = rejections;
    this.#revisions = revisions;
    this.#files = files;
  }

  of(rejection: Rejection, use: Use, path: string): Promise<EarlierUse> {
    const ending = posix.extname(path);
    const isWanted = (other: string): boolean =>
      isDeclaration(use) ? mayDeclare(other) || syntaxOf(other)?.isConfig === true : other.endsWith(ending);
    const key = `${rejection.key} ${use.kind} ${use.name} ${isDeclaration(use) || ending}`;
    const known = this.#known.get(key) ?? this.#find(rejection, use, isWanted);
    this.#known.set(key, known);
    return known;
  }

  async #find({ key }: Rejection, use: Use, isWanted: (path: string) => boolean): Promise<EarlierUse> {
    const terms = searchTermsOf(key, use.name);
    const isAlike = (one: Use): boolean =>
      (isDeclaration(use) ? isDeclaration(one) : one.kind === use.kind) &&
      this.#rejections.namedBy(one).some(({ rejection }) => rejection.key === key);
    const isSame = ({ name }: Use): boolean => name.toLowerCase() === use.name.toLowerCase();
    const alikeIn = async (path: string, passages: Passage[]): Promise<Use[]> => {
      const text = linesOf(passages).join("\n").toLowerCase();
      return terms.some((term) => text.includes(term)) ? (await usesInAll(path, passages)).filter(isAlike) : [];
    };

    const found: EarlierUse = { count: 0, isDeclared: false, hasMoved: false };
    const tally = (uses: Use[]): void => {
      if (uses.length > 0) found.count++;
      found.isDeclared ||= isDeclaration(use) && uses.some(isSame);
    };
    for (const { path, renamedFrom = path, before, after } of this.#revisions) {
      const uses = await alikeIn(renamedFrom, before);
      tally(uses);
      if (uses.some(isSame) && !(await alikeIn(path, after)).some(isSame)) return { ...found, hasMoved: true };
    }
    const changed = new Set(this.#revisions.flatMap(({ path, renamedFrom }) => [path, renamedFrom]));
    let read = 0;
    for (const { path, text } of this.#files?.holding(terms, (one) => !changed.has(one) && isWanted(one)) ?? []) {
      if (!isManifest(path) && ++read > MAX_FILES_READ) continue;
      tally(await alikeIn(path, wholeFile(text)));
      if (found.count >= EVERYWHERE) break;
    }
    return found;
  }
}

function isDeclaration({ kind }: Use): boolean {
  return kind === "dependency" || kind === "service";
}
