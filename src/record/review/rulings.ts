import { Collection } from "../../core/search/collection.ts";
import { type Alternative, padded } from "../decisions/decision.ts";
import { type DecisionSummary, type Decisions, LABELS } from "../decisions/decisions.ts";
import { keyOf, namesAdoptedIn, type Option, optionsOf, spellingsOf } from "../decisions/options.ts";
import type { Convention, Summary } from "../memories/entry.ts";
import { avoidedBy } from "../triggers/triggers.ts";

export interface Rules {
  decisions: Pick<Decisions, "find">;
  /** Those in force. */
  conventions?: Summary<Convention>[];
}

/** A decision or a convention in force, as far as it rules anything out. */
export interface Ruling {
  id: string;
  title: string;
  rule?: string;
  files: string[];
  rejected: Alternative[];
  /** The alternatives that are plain names, and not prose. */
  avoid?: string[];
  /** In a monorepo, the folder that its log is about. */
  package?: string;
}

export interface Rejection extends Option {
  ruling: Ruling;
  alternative: Alternative;
}

/** `decision-042` */
export function idOf({ number }: DecisionSummary): string {
  return `decision-${padded(number)}`;
}

/** Rulings, looked up by the key of an option. A ruling is the same object each time. */
export interface Rulings {
  /** Of every option that one of them rejects. */
  keys: ReadonlySet<string>;
  rejecting(key: string): Rejection[];
  /** Those whose titles take the option up. */
  adopting(key: string): Ruling[];
}

/** The decisions, then the conventions. */
export function rulingsOf({ decisions, conventions = [] }: Rules): Rulings[] {
  const agreed = conventions.flatMap((convention): Ruling | [] => {
    const { id, title, triggers } = convention;
    const files = triggers.files_affected ?? [];
    return triggers.avoid
      ? { id, title, rule: triggers.rule, files, rejected: avoidedBy(convention), avoid: triggers.avoid }
      : [];
  });
  const decided =
    decisions instanceof Collection
      ? decisions.remember("rulings", () => indexed(decisions))
      : listed(decisions.find(LABELS.status("active")).map(rulingOf));
  return [decided, listed(agreed)];
}

function listed(rulings: Ruling[]): Rulings {
  const byKey = new Map<string, Rejection[]>();
  for (const rejection of rulings.flatMap(rejectionsBy))
    if (!byKey.get(rejection.key)?.push(rejection)) byKey.set(rejection.key, [rejection]);
  return {
    keys: new Set(byKey.keys()),
    rejecting: (key) => byKey.get(key) ?? [],
    adopting: memoized((key) => rulings.filter((ruling) => adopts(ruling, key))),
  };
}

/** A hook runs before each edit, so it reads only the decisions that name what the edit uses. */
function indexed(decisions: Decisions): Rulings {
  const keys = new Set(decisions.labelEndings(LABELS.rejects("")));
  const known = new Map<string, Ruling>();
  const active = (label: string): Ruling[] =>
    decisions.find(label).flatMap((decision) => {
      if (decision.status !== "active") return [];
      if (!known.has(decision.path)) known.set(decision.path, rulingOf(decision));
      return known.get(decision.path) as Ruling;
    });
  const rejecting = memoized((key) =>
    active(LABELS.rejects(key)).flatMap((ruling) => rejectionsBy(ruling).filter((one) => one.key === key)),
  );
  const adopting = memoized((key) => {
    const spellings = spellingsOf(key).map(plainLettersOf);
    const titles = decisions.labelEndings(LABELS.title("")).filter((title) => {
      const letters = plainLettersOf(title);
      return spellings.some((spelling) => letters.includes(spelling));
    });
    return titles.flatMap((title) => active(LABELS.title("") + title)).filter((ruling) => adopts(ruling, key));
  });
  return { keys, rejecting, adopting };
}

function rulingOf(decision: DecisionSummary): Ruling {
  const { title, triggers, files, rejected, inLog } = decision;
  const { rule, avoid } = triggers;
  return { id: idOf(decision), title, rule, files, rejected, avoid, package: inLog?.package };
}

function rejectionsBy(ruling: Ruling): Rejection[] {
  return optionsOf(ruling.rejected, ruling.avoid).map((option) => ({ ...option, ruling }));
}

function adopts({ title }: Ruling, key: string): boolean {
  return namesAdoptedIn(title).some((name) => keyOf(name) === key);
}

function plainLettersOf(text: string): string {
  return text.normalize("NFD").replace(/[^a-z0-9]/g, "");
}

function memoized<Value>(derive: (key: string) => Value): (key: string) => Value {
  const values = new Map<string, Value>();
  return (key) => {
    if (!values.has(key)) values.set(key, derive(key));
    return values.get(key) as Value;
  };
}
