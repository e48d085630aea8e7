import { maskSecrets } from "../../core/store/secrets.ts";
import type { Draft, Store } from "../../core/store/store.ts";
import { PrecedentError } from "../../lib/errors.ts";
import { readFrontMatter, writeFrontMatter } from "../../lib/front-matter.ts";
import { shortHash } from "../../lib/hash.ts";

/** Conflicts are documents, so history, purges, backups and replicas take them as they take the rest. */
export const CONFLICTS_FOLDER = "conflicts";

/** A pushed change that could not be merged. The hub's side stays in force until a person chooses. */
export interface Conflict {
  id: string;
  path: string;
  reason: string;
  author?: string;
  time?: string;
  /** The pushed decision that was to supersede this one, and waits as proposed. */
  successor?: number;
  base?: string;
  /** Absent if the push removed the document. */
  pushed?: string;
}

const CONFLICT_FILE = /^conflicts\/(cfl-[0-9a-f]{10})\.md$/;

export function keepConflict(draft: Draft, { base, pushed, successor, ...fields }: Omit<Conflict, "id">): string {
  const id = `cfl-${shortHash(JSON.stringify([fields.path, base, pushed, successor])).slice(0, 10)}`;
  const [file, baseFile] = filesOf(id);
  draft.write(
    file,
    writeFrontMatter({ ...fields, successor, removed: pushed === undefined || undefined }) + (pushed ?? ""),
  );
  // The base comes from the replica too, and has not been screened.
  if (base) draft.write(baseFile, maskSecrets(base).text);
  return id;
}

export function dropConflict(draft: Draft, id: string): void {
  for (const file of filesOf(id)) draft.remove(file);
}

/** Oldest first, without their texts. */
export async function listConflicts(store: Store): Promise<Omit<Conflict, "base" | "pushed">[]> {
  await store.refresh([CONFLICTS_FOLDER]);
  const conflicts = [];
  for (const id of (await store.list(CONFLICTS_FOLDER)).flatMap((path) => CONFLICT_FILE.exec(path)?.[1] ?? [])) {
    const conflict = await readConflict(store, id);
    if (conflict) conflicts.push({ ...conflict, base: undefined, pushed: undefined });
  }
  return conflicts.sort((a, b) => (a.time ?? "").localeCompare(b.time ?? ""));
}

export async function requireConflict(store: Store, id: string): Promise<Conflict> {
  const conflict = await readConflict(store, id.trim().toLowerCase());
  if (conflict) return conflict;
  throw new PrecedentError("not_found", `There is no conflict ${JSON.stringify(id)}.`, {
    guidance: "It may have been settled. list_conflicts gives those that are open.",
  });
}

async function readConflict(store: Store, id: string): Promise<Conflict | undefined> {
  const [file, baseFile] = filesOf(id);
  const text = CONFLICT_FILE.test(file) ? await store.read(file) : undefined;
  if (text === undefined) return undefined;
  const { fields, body } = readFrontMatter(text);
  return {
    id,
    path: fields.text("path") ?? "",
    reason: fields.text("reason") ?? "",
    author: fields.text("author"),
    time: fields.text("time"),
    successor: Number(fields.text("successor")) || undefined,
    base: await store.read(baseFile),
    pushed: fields.text("removed") ? undefined : body,
  };
}

/** A merge's text with one side of each marked conflict. */
export function withSide(marked: string, side: "ours" | "theirs"): string {
  let within: string | undefined;
  const kept = marked.split(/(?<=\n)/).filter((line) => {
    const marker = line.trimEnd();
    if (marker === "<<<<<<< ours") within = "ours";
    else if (marker === "=======" && within === "ours") within = "theirs";
    else if (marker === ">>>>>>> theirs" && within === "theirs") within = undefined;
    else return within === undefined || within === side;
    return false;
  });
  return kept.join("");
}

function filesOf(id: string): [string, string] {
  return [`${CONFLICTS_FOLDER}/${id}.md`, `${CONFLICTS_FOLDER}/${id}.base.md`];
}
