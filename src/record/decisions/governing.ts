import { isAbsolute, relative, resolve, sep } from "node:path";
import type { Checkout } from "../../core/projects/checkout.ts";
import { repositoryNames } from "../../core/projects/repository-name.ts";
import type { Triggered, Triggers } from "../triggers/triggers.ts";
import { type DecisionSummary, type Decisions, LABELS } from "./decisions.ts";
import { foldPath, matcherOf, parseFilePattern, selfAndFolders } from "./file-pattern.ts";

export interface Governed {
  /** From the checkout's root, with forward slashes. */
  path: string;
  /** The entry of `files_affected` or `files_added` that matched, as it was typed. */
  pattern: string;
}

export interface Governing {
  decision: DecisionSummary;
  files: Governed[];
}

/** Where paths lie: in a checkout, or, where there is none, in a repository known by name alone. */
export type Repository = Checkout | string | undefined;

/**
 * The active decisions that govern any of the paths, the most specific first. A path is absolute or starts from the
 * checkout's root; one outside the checkout is governed by nothing. `added` are those among them that are new files.
 */
export async function governingDecisions(
  decisions: Pick<Decisions, "find">,
  paths: string[],
  repository: Repository,
  added: string[] = [],
): Promise<Governing[]> {
  const pathsByAnchor = new Map<string, string[]>();
  for (const path of pathsWithin(repository, paths)) {
    for (const anchor of selfAndFolders(foldPath(path))) {
      if (!pathsByAnchor.get(anchor)?.push(path)) pathsByAnchor.set(anchor, [path]);
    }
  }

  const found = new Map<string, { decision: DecisionSummary; anchors: string[] }>();
  for (const anchor of [...pathsByAnchor.keys()].sort((a, b) => b.length - a.length)) {
    for (const decision of decisions.find(LABELS.governs(anchor))) {
      if (!found.get(decision.path)?.anchors.push(anchor)) found.set(decision.path, { decision, anchors: [anchor] });
    }
  }

  const patterns = new FilePatterns(repository);
  const newFiles = pathsWithin(repository, added);
  const governing: Governing[] = [];
  for (const { decision, anchors } of found.values()) {
    const near = new Set(anchors.flatMap((anchor) => pathsByAnchor.get(anchor) ?? []));
    const files = await patterns.triggered(decision.triggers, near, newFiles);
    if (files.length > 0) governing.push({ decision, files });
  }
  return governing;
}

/** The same for things that are few enough to try one by one, such as the conventions in force. */
export async function governingAmong<Item extends Triggered>(
  items: Item[],
  paths: string[],
  repository: Repository,
  added: string[] = [],
): Promise<{ item: Item; files: Governed[] }[]> {
  const patterns = new FilePatterns(repository);
  const [all, newFiles] = [pathsWithin(repository, paths), pathsWithin(repository, added)];
  const governing = [];
  for (const item of items) {
    const files = await patterns.triggered(item.triggers, all, newFiles);
    if (files.length > 0) governing.push({ item, files });
  }
  return governing;
}

/** Matches entries of `files_affected` against the paths of one repository, compiling each entry once. */
export class FilePatterns {
  readonly #repository: Repository;
  readonly #matchers = new Map<string, (path: string) => boolean>();
  readonly #folded = new Map<string, string>();
  #names: string[] | undefined;

  constructor(repository: Repository) {
    this.#repository = repository;
  }

  /** The entries that hold in this repository. */
  own(entries: string[]): string[] {
    return entries.filter((entry) => {
      const { repository } = parseFilePattern(entry);
      if (repository === undefined) return entry.trim() !== "";
      const place = this.#repository ?? "";
      this.#names ??= (typeof place === "string" ? [place] : repositoryNames(place)).map(foldPath);
      return this.#names.includes(repository);
    });
  }

  async triggered(triggers: Triggers, paths: Set<string>, newFiles: Set<string>): Promise<Governed[]> {
    const affected = triggers.files_affected ? await this.governed(triggers.files_affected, paths) : [];
    if (!triggers.files_added || newFiles.size === 0) return affected;
    const known = new Set(affected.map(({ path }) => path));
    const others = [...paths].filter((path) => newFiles.has(path) && !known.has(path));
    return [...affected, ...(await this.governed(triggers.files_added, others))];
  }

  async governed(entries: string[], paths: Iterable<string>): Promise<Governed[]> {
    const [including, excluding]: [string[], string[]] = [[], []];
    for (const entry of this.own(entries)) {
      const pattern = parseFilePattern(entry);
      (pattern.excludes ? excluding : including).push(entry);
      if (!this.#matchers.has(entry)) this.#matchers.set(entry, await matcherOf(pattern));
    }
    return [...paths].flatMap((path) => {
      const pattern = including.find((entry) => this.#matches(entry, path));
      return pattern === undefined || excluding.some((entry) => this.#matches(entry, path)) ? [] : { path, pattern };
    });
  }

  #matches(entry: string, path: string): boolean {
    const folded = this.#folded.get(path) ?? foldPath(path);
    this.#folded.set(path, folded);
    return this.#matchers.get(entry)?.(folded) ?? false;
  }
}

function pathsWithin(repository: Repository, paths: string[]): Set<string> {
  const root = typeof repository === "object" ? repository.root : undefined;
  return new Set(paths.flatMap((given) => pathWithin(root, given) ?? []));
}

function pathWithin(root: string | undefined, path: string): string | undefined {
  if (root === undefined) return path.replaceAll("\\", "/").replace(/^\.\//, "");
  const within = relative(root, resolve(root, path));
  const segments = within.split(sep);
  return segments[0] === ".." || isAbsolute(within) ? undefined : segments.join("/");
}
