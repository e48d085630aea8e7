import { DECISIONS_FOLDER, numberOfPath } from "../decisions/decision.ts";
import { highestNumber, parseQuestions, QUESTIONS_PATH, type Question } from "../decisions/questions.ts";
import { mapSides } from "../merge/lines.ts";
import { mergeDocument } from "../merge/merge-document.ts";
import { type Reference, referencesIn, withReferences } from "../merge/references.ts";
import { type Renumbered, withDecisionNumber, withQuestionNumber } from "../merge/renumber.ts";
import type { Git } from "../projects/git.ts";
import { hasCode, Refusal } from "../store/errors.ts";
import { outlineOf } from "../store/markdown.ts";
import type { Store } from "../store/store.ts";
import { normalized } from "../store/text-file.ts";
import { type Addition, type Change, Provenance } from "./provenance.ts";

/** What it takes to make a record whole after git has merged two branches of it. */
export interface Settlement {
  before: ReadonlyMap<string, string>;
  /** `undefined` removes the document. */
  writes: Map<string, string | undefined>;
  /** Documents that git left in conflict. */
  merged: string[];
  renumbered: Renumbered[];
  /** References that could mean either of two, such as `D5 in state_current.md`. */
  unsure: string[];
}

/** One of several decisions or questions that have the same number. */
interface Claimant extends Addition {
  kind: Reference["kind"];
  number: number;
  question?: Question;
}

interface Placed extends Claimant {
  origin: Change;
  /** Its own number, if it came first. */
  to: number;
}

type Documents = Map<string, string>;

/** Whatever reached the main branch first keeps its number. `git` runs in the record's folder. */
export async function planSettlement(store: Store, git: Git): Promise<Settlement> {
  const before = await documentsIn(store);
  const documents = new Map(before);
  const merged = mergeConflicts(documents, git);
  const asked = hasMarkers(documents.get(QUESTIONS_PATH)) ? "" : (documents.get(QUESTIONS_PATH) ?? "");
  const questions = parseQuestions(asked);
  const claimants = [
    ...(await store.list(DECISIONS_FOLDER)).flatMap((path): Claimant | [] => {
      const number = numberOfPath(path);
      return number === undefined ? [] : { kind: "D", number, path };
    }),
    ...questions.flatMap((question): Claimant | [] => {
      const text = `[${question.id}] ${question.text.split("\n")[0]?.slice(0, 200)}`;
      return question.id.startsWith("Q")
        ? { kind: "Q", number: Number(question.id.slice(1)), path: QUESTIONS_PATH, text, question }
        : [];
    }),
  ];
  const { renumbered, unsure } = renumber(documents, claimants, highestNumber(asked), git);
  const paths = [...new Set([...before.keys(), ...documents.keys()])].filter(
    (path) => before.get(path) !== documents.get(path),
  );
  return { before, writes: new Map(paths.map((path) => [path, documents.get(path)])), merged, renumbered, unsure };
}

function renumber(
  documents: Documents,
  claimants: Claimant[],
  highestQuestion: number,
  git: Git,
): Pick<Settlement, "renumbered" | "unsure"> {
  const groups = new Map<string, Claimant[]>();
  for (const claimant of claimants) groups.set(keyOf(claimant), [...(groups.get(keyOf(claimant)) ?? []), claimant]);
  const contested = [...groups].filter(
    ([, group]) =>
      group.length > 1 && group.every(({ path }) => documents.has(path) && !hasMarkers(documents.get(path))),
  );
  if (contested.length === 0) return { renumbered: [], unsure: [] };
  if (git.attempt(["rev-parse", "--is-shallow-repository"]) === "true") {
    throw new Refusal("shallow_clone", "Numbers are settled from git's history, and this clone has only part of it.", {
      guidance: "Run `git fetch --unshallow` first.",
    });
  }

  const provenance = new Provenance(git);
  const highest = {
    Q: highestQuestion,
    D: claimants.reduce((most, { kind, number }) => (kind === "D" ? Math.max(most, number) : most), 0),
  };
  const placed = new Map<string, Placed[]>();
  for (const [key, group] of contested.sort(([a], [b]) => a.localeCompare(b, "en", { numeric: true }))) {
    const inOrder = group
      .map((claimant) => ({
        ...claimant,
        origin: provenance.originOf(claimant),
        arrival: provenance.arrivalOf(claimant),
      }))
      .sort(
        (a, b) =>
          a.arrival - b.arrival ||
          a.origin.writtenAt - b.origin.writtenAt ||
          (a.origin.id ?? "").localeCompare(b.origin.id ?? ""),
      );
    placed.set(
      key,
      inOrder.map((claimant, at) => ({ ...claimant, to: at === 0 ? claimant.number : ++highest[claimant.kind] })),
    );
  }

  const unsure = new Set<string>();
  const renumbered: Renumbered[] = [];
  const moved = [...placed.values()].flatMap((group) => group.slice(1));
  for (const [path, original] of [...documents]) {
    const isAffected = referencesIn(original).some((reference) => placed.has(keyOf(reference)));
    const writers = isAffected ? provenance.writersOf(path, original) : [];
    const lines = normalized(original).split("\n");
    const doubtful: string[] = [];
    let text = withReferences(original, (reference) => {
      const [group, writer] = [placed.get(keyOf(reference)), writers[reference.line]];
      if (!group || !writer) return undefined;
      // An entry's own id is no reference.
      if (group.some(({ question }) => path === QUESTIONS_PATH && question?.lines[0] === reference.line))
        return undefined;
      const meant = linkedBy(lines[reference.line] ?? "", group) ?? meantBy(writer, group, provenance);
      if (!meant) doubtful.push(keyOf(reference));
      return meant?.to;
    });
    let place = path;
    for (const { kind, number, to, question } of moved.filter((claimant) => claimant.path === path)) {
      if (question) text = withQuestionNumber(text, question, to);
      else ({ path: place, text } = withDecisionNumber(path, text, to));
      renumbered.push({ kind, from: number, to, path: place });
    }
    documents.delete(path);
    documents.set(place, text);
    for (const label of doubtful) unsure.add(`${label} in ${place}`);
  }
  return { renumbered, unsure: [...unsure] };
}

/** A line that holds a decision's file name needs no guessing. */
function linkedBy(line: string, group: Placed[]): Placed | undefined {
  const named = group.filter(({ kind, path }) => kind === "D" && line.includes(path.slice(path.lastIndexOf("/") + 1)));
  return named.length === 1 ? named[0] : undefined;
}

/** An author meant the one that their branch had. Nothing if it had both. */
function meantBy(writer: Change, group: Placed[], provenance: Provenance): Placed | undefined {
  const seen = group.filter(({ origin }) => provenance.includes(writer, origin));
  if (seen.length < 2) return seen[0] ?? group[0];
  // A rebase or a squash puts a branch on top of the other one, which its author had not seen.
  const own = seen.filter(({ origin }) => seen.every((other) => provenance.includes(origin, other.origin)));
  const [last] = own;
  return last && own.length === 1 && writer.writtenAt <= last.origin.committedAt ? last : undefined;
}

function keyOf({ kind, number }: Pick<Reference, "kind" | "number">): string {
  return kind + number;
}

/** Does what the merge driver would have done, for a clone that does not have it. Returns the paths that it settled. */
function mergeConflicts(documents: Documents, git: Git): string[] {
  const stages = new Map<string, string[]>();
  for (const entry of git.fields(["ls-files", "--unmerged", "-z"])) {
    const [, id = "", stage, path = ""] = /^\d+ (\w+) (\d)\t(.*)/s.exec(entry) ?? [];
    stages.set(path, Object.assign(stages.get(path) ?? [], { [Number(stage)]: id }));
  }
  return [...stages].flatMap(([path, [, base, ours, theirs]]) => {
    const current = documents.get(path);
    if (!current || !hasMarkers(current)) return [];
    const versions = mapSides({ base, ours, theirs }, (id) => id && git.blobs([id])[0]?.toString());
    // A line from neither side is one that a person has typed since, in settling it by hand.
    const known = new Set(normalized(Object.values(versions).join("\n")).split("\n"));
    if (
      normalized(current)
        .split("\n")
        .some((line) => line && !known.has(line) && !/^[<=>|]{7}/.test(line))
    )
      return [];
    const { text, conflict } = mergeDocument(path, versions);
    if (conflict || text === undefined) return [];
    documents.set(path, text);
    return path;
  });
}

function hasMarkers(text = ""): boolean {
  return text.includes("<<<<<<<") && outlineOf(normalized(text)).hasConflict;
}

/** Those that cannot be read are left out; `repair` lists them afterwards. */
async function documentsIn(store: Store): Promise<Documents> {
  await store.refresh();
  const documents: Documents = new Map();
  for (const path of await store.list()) {
    try {
      documents.set(path, (await store.read(path)) ?? "");
    } catch (error) {
      if (!hasCode(error, "unreadable", "invalid_path")) throw error;
    }
  }
  return documents;
}
