import type { Store } from "../../core/store/store.ts";
import { hasCode, Refusal } from "../../lib/errors.ts";
import type { Git } from "../../lib/git.ts";
import { normalized } from "../../lib/text-file.ts";
import { highestNumber } from "../decisions/questions.ts";
import { referencesIn, withReferences } from "../merge/references.ts";
import { type Renumbered, withDecisionNumber, withQuestionNumber } from "../merge/renumber.ts";
import { type Claimant, type DecisionClaimant, type Document, decisionIn, questionsIn } from "./claimants.ts";
import { Meanings } from "./meanings.ts";
import { Provenance } from "./provenance.ts";
import { type Copy, mergeConflicts, mergeCopies } from "./unmerged.ts";

/** What it takes to make a record whole after git has merged two branches of it. */
export interface Settlement {
  before: ReadonlyMap<string, string>;
  /** `undefined` removes the document. */
  writes: Map<string, string | undefined>;
  /** Documents that git left in conflict. */
  merged: string[];
  copies: Copy[];
  renumbered: Renumbered[];
  /** Documents whose references follow a decision or a question to its new number. */
  followed: string[];
  /** What may be a reference to a renumbered one and is left as it is, such as `D5 in state_current.md`. */
  unsure: string[];
}

/** Whatever reached the main branch first keeps its number. `git` runs in the record's folder. */
export async function planSettlement(store: Store, git: Git, nextDecision: number): Promise<Settlement> {
  const before = await documentsIn(store);
  const documents = Array.from(before, ([path, text]) => ({ path, text }));
  let history: Provenance | undefined;
  const provenance = (): Provenance => (history ??= new Provenance(git));
  const merged = mergeConflicts(documents, git);
  const copies = mergeCopies(documents, provenance);

  const decisions = documents.flatMap((document) => decisionIn(document) ?? []);
  const questions = documents.flatMap(questionsIn);
  const claimants = [...decisions, ...questions];
  const highest = { D: nextDecision - 1, Q: highestNumber(questions[0]?.document.text ?? "") };
  const moved = giveNumbers(claimants, highest, git, provenance);

  const [followed, unsure] = [[], []] as [Document[], [string, Document][]];
  if (moved.length > 0 || claimants.some(({ formerly }) => formerly?.length)) {
    const meanings = new Meanings(provenance(), decisions, questions);
    const decisionOf = new Map(decisions.map((decision) => [decision.document, decision]));
    for (const document of documents) {
      const { text, ambiguous } = withMeanings(document, decisionOf.get(document), meanings);
      if (text !== document.text) followed.push(Object.assign(document, { text }));
      for (const id of ambiguous) unsure.push([id, document]);
    }
  }
  const renumbered = moved.map((claimant): Renumbered => {
    const { kind, document, number, to } = claimant;
    if (kind === "Q") document.text = withQuestionNumber(document.text, claimant.question, to);
    else Object.assign(document, withDecisionNumber(document.path, document.text, to));
    return { kind, from: number, to, path: document.path };
  });

  const after = new Map(documents.map(({ path, text }) => [path, text]));
  const paths = [...new Set([...before.keys(), ...after.keys()])].filter(
    (path) => before.get(path) !== after.get(path),
  );
  return {
    before,
    writes: new Map(paths.map((path) => [path, after.get(path)])),
    merged,
    copies,
    renumbered,
    followed: followed.map(({ path }) => path),
    unsure: unsure.map(([id, { path }]) => `${id} in ${path}`),
  };
}

/** Sets `to` of all but the first that claim a number, and returns those. */
function giveNumbers(
  claimants: Claimant[],
  highest: Record<Claimant["kind"], number>,
  git: Git,
  provenance: () => Provenance,
): Claimant[] {
  const groups = new Map<string, Claimant[]>();
  for (const one of claimants) groups.set(one.kind + one.number, [...(groups.get(one.kind + one.number) ?? []), one]);
  const contested = [...groups].filter(([, group]) => group.length > 1);
  if (contested.length > 0 && git.attempt(["rev-parse", "--is-shallow-repository"]) === "true") {
    throw new Refusal("shallow_clone", "Numbers are settled from git's history, and this clone has only part of it.", {
      guidance: "Run `git fetch --unshallow` first.",
    });
  }
  return contested
    .sort(([a], [b]) => a.localeCompare(b, "en", { numeric: true }))
    .flatMap(([, group]) => inOrderOfArrival(group, provenance()).slice(1))
    .map((claimant) => Object.assign(claimant, { to: ++highest[claimant.kind] }));
}

function inOrderOfArrival(group: Claimant[], provenance: Provenance): Claimant[] {
  const sharesFile = ({ path }: Claimant): boolean => group.filter((other) => other.path === path).length > 1;
  return group
    .map((claimant) => {
      const addition =
        claimant.kind === "D" && sharesFile(claimant) ? { ...claimant, text: claimant.opening || undefined } : claimant;
      return { claimant, origin: provenance.originOf(addition), arrival: provenance.arrivalOf(addition) };
    })
    .sort(
      (a, b) =>
        a.arrival - b.arrival ||
        a.origin.writtenAt - b.origin.writtenAt ||
        (a.origin.id ?? "").localeCompare(b.origin.id ?? ""),
    )
    .map(({ claimant }) => claimant);
}

/** The text with each sure reference naming what its author meant, and the ids that a person has to check. */
function withMeanings({ path, text }: Document, within: DecisionClaimant | undefined, meanings: Meanings) {
  const lines = normalized(text).split("\n");
  const numbers = new Map<string, number>();
  const ambiguous = new Set<string>();
  for (const reference of referencesIn(text)) {
    const { kind, number, line, isSure } = reference;
    const candidates = meanings.candidatesFor(reference);
    if (candidates.every(({ to }) => to === number)) continue;
    const mention = { ...reference, path, lines, within };
    const meant = meanings.of(mention);
    if (meant?.to === number) continue;
    if (meant && isSure) numbers.set(`${line} ${kind}${number}`, meant.to);
    else if (candidates.some((one) => one.to !== one.number) || !meanings.wasListed(mention))
      ambiguous.add(kind + number);
  }
  return { text: withReferences(text, ({ line, kind, number }) => numbers.get(`${line} ${kind}${number}`)), ambiguous };
}

/** Those that cannot be read are left out; `repair` lists them afterwards. */
async function documentsIn(store: Store): Promise<Map<string, string>> {
  await store.refresh();
  const documents = new Map<string, string>();
  for (const path of await store.list()) {
    try {
      documents.set(path, (await store.read(path)) ?? "");
    } catch (error) {
      if (!hasCode(error, "unreadable", "invalid_path")) throw error;
    }
  }
  return documents;
}
