import { LRUCache } from "lru-cache";
import type { Dependency } from "../dependencies/dependency.ts";
import { dependenciesIn, isManifest } from "../dependencies/manifests.ts";
import { changedLines } from "./blobs.ts";
import type { ChangedFile, Commit } from "./commits.ts";
import { type Fact, MAX_FILES } from "./finding.ts";
import { REMOVAL, SWAP } from "./message.ts";
import { chartIn, isCompanionOf, isNamedIn, isRenaming, isTypeStub, mentions } from "./names.ts";
import { isOlder } from "./versions.ts";

/** Manifests of other people's code, and of code that is only there to be looked at. */
const NOT_THE_PROJECTS =
  /(?:^|\/)_*(?:node_modules|vendor|third[-_]?party|(?:test-?)?fixtures?|test-?data|examples?|samples?)_*\//i;
const VERSION = /\d+(?:\.\d+)*/g;

type Declared = Dependency & { path: string; isFileGone: boolean };

const verdicts = new LRUCache<string, boolean>({ max: 20_000 });
const parsed = new LRUCache<string, Dependency[]>({ max: 300 });

export function isOwnManifest(path: string): boolean {
  const known = verdicts.get(path);
  if (known !== undefined) return known;
  const verdict = isManifest(path) && !NOT_THE_PROJECTS.test(path);
  verdicts.set(path, verdict);
  return verdict;
}

export function keyOf({ ecosystem, name }: Pick<Dependency, "ecosystem" | "name">): string {
  return `${ecosystem} ${name.toLowerCase()}`;
}

export async function declaredBy(path: string, text: string): Promise<Dependency[] | undefined> {
  const dependencies = await dependenciesIn(path, text);
  // A copy, since a piece of a string keeps all of it in memory.
  return structuredClone(dependencies && [...dependencies, ...chartIn(path, text)]);
}

/** What a commit took out of its manifests, and which versions it lowered. */
export async function dependencyChangesOf(commit: Commit, texts: Map<string | undefined, string>): Promise<Fact[]> {
  const files = commit.files.filter(
    ({ path, before, after }) => isOwnManifest(path) && texts.has(before) && texts.has(after),
  );
  const changes = files.map((file) => ({
    file,
    ...changedLines(texts.get(file.before) ?? "", texts.get(file.after) ?? ""),
  }));
  const { isLoss, isGain } = weighLines(changes);
  if (!changes.some(({ removed }) => removed.some(isLoss))) return [];

  const [before, after]: [Declared[], Declared[]] = [[], []];
  for (const { file, removed, added } of changes) {
    if (!removed.some(isLoss) && !added.some(isGain)) continue;
    const [old, now] = [await declaredIn(file, file.before, texts), await declaredIn(file, file.after, texts)];
    // A file that cannot be parsed would seem to have lost everything.
    if (!old || !now) continue;
    before.push(...old);
    after.push(...now);
  }
  return [...removalsAmong(before, after, commit), ...rollbacksAmong(before, after)];
}

/** Most commits only add a line, move one or raise a version, and their manifests need not be parsed. */
function weighLines(
  changes: { removed: string[]; added: string[] }[],
): Record<"isLoss" | "isGain", (line: string) => boolean> {
  const shapeOf = (line: string): string => line.replace(VERSION, "0").replace(/-SNAPSHOT|,$/g, "");
  const added = new Map(changes.flatMap((change) => change.added.map((line) => [shapeOf(line), line])));
  const removed = new Set(changes.flatMap((change) => change.removed.map(shapeOf)));
  return {
    isGain: (line) => !removed.has(shapeOf(line)),
    isLoss(line) {
      const [now, was] = [added.get(shapeOf(line))?.match(VERSION), line.match(VERSION)];
      return now === undefined ? /\w/.test(line) : (now ?? []).some((version, place) => isOlder(version, was?.[place]));
    },
  };
}

async function declaredIn(
  { path, after }: ChangedFile,
  blob: string | undefined,
  texts: Map<string | undefined, string>,
): Promise<Declared[] | undefined> {
  if (blob === undefined) return [];
  const dependencies = parsed.get(blob) ?? (await declaredBy(path, texts.get(blob) ?? ""));
  parsed.set(blob, dependencies);
  return dependencies?.map((dependency) => ({ ...dependency, path, isFileGone: after === undefined }));
}

function removalsAmong(before: Declared[], after: Declared[], { subject, body }: Commit): Fact[] {
  const only = (some: Declared[], others: Declared[]): Declared[] => {
    const keys = new Set(others.map(keyOf));
    const distinct = new Map(some.map((one) => [keyOf(one), one])).values();
    return [...distinct].filter((one) => !keys.has(keyOf(one)) && !isTypeStub(one.name) && !one.name.includes("$"));
  };
  const [gone, come] = [only(before, after).filter(({ ecosystem }) => ecosystem !== "runtime"), only(after, before)];
  const dropped = gone.filter(({ name }) => !come.some((other) => isRenaming(name, other.name)));
  const fresh = come.filter(({ name }) => !gone.some((other) => isRenaming(other.name, name)));
  const leaders = (all: Declared[]): Declared[] =>
    all.filter(({ name }) => !all.some((other) => isCompanionOf(name, other.name)));
  const [removed, added] = [leaders(dropped), leaders(fresh)];
  return removed.flatMap(({ ecosystem, name, isFileGone }): Fact | [] => {
    const replacement = replacementOf(name, removed, added, `${subject}\n${body}`);
    // All that a deleted module used leaves with it, and nobody chose that.
    if (isFileGone && !(mentions(subject, name) && (replacement || REMOVAL.test(subject) || /replac/i.test(subject))))
      return [];
    return { kind: "removed", ecosystem, name, replaced_by: replacement, files: pathsOf(before, name) };
  });
}

/** Only where the message ties the two together, since a large commit adds and removes things that are unrelated. */
function replacementOf(name: string, removed: Declared[], added: Declared[], message: string): string | undefined {
  const named = (all: Declared[], text: string): Declared[] => all.filter((one) => isNamedIn(text, one.name));
  for (const sentence of message.split(/\n\s*[\n*-]|\.\s|(?<=^.*)\n/)) {
    const [outgoing, incoming] = [named(removed, sentence), named(added, sentence)];
    const isOut = outgoing.length > 0 ? outgoing.some((one) => one.name === name) : removed.length === 1;
    const [successor, another] = incoming.length > 0 || outgoing.length === 0 ? incoming : added;
    if (
      isOut &&
      successor &&
      !another &&
      (SWAP.test(sentence) || (outgoing.length > 0 && incoming.length > 0 && / (?:to|->|with) /.test(sentence)))
    )
      return successor.name;
  }
  return undefined;
}

function rollbacksAmong(before: Declared[], after: Declared[]): Fact[] {
  const facts = new Map<string, Fact>();
  const now = new Map<string, Declared[]>();
  for (const one of after) now.set(keyOf(one), [...(now.get(keyOf(one)) ?? []), one]);
  for (const old of before) {
    const { ecosystem, name, version: from = "", path } = old;
    const same = (now.get(keyOf(old)) ?? []).filter((one) => one.path === path && one.version);
    if (same.length === 0 || name.includes("$") || !same.every(({ version }) => isOlder(version, from))) continue;
    facts.set(keyOf(old), {
      kind: "rolled_back",
      ecosystem,
      name,
      from,
      to: same[0]?.version ?? "",
      files: pathsOf(after, name),
    });
  }
  return [...facts.values()];
}

function pathsOf(declared: Declared[], name: string): string[] {
  return [...new Set(declared.filter((one) => one.name === name).map(({ path }) => path))].slice(0, MAX_FILES);
}
