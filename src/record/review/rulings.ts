import { type Alternative, padded } from "../decisions/decision.ts";
import { type DecisionSummary, type Decisions, LABELS } from "../decisions/decisions.ts";
import { FilePatterns, type Repository } from "../decisions/governing.ts";
import type { Convention, Summary } from "../memories/entry.ts";
import { avoidedBy } from "../triggers/triggers.ts";

export interface Rules {
  /** Decisions that were not read from a collection have nowhere to remember anything. */
  decisions: Pick<Decisions, "find"> & Partial<Pick<Decisions, "remember">>;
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

/** `decision-042` */
export function idOf({ number }: DecisionSummary): string {
  return `decision-${padded(number)}`;
}

/** Reading every alternative costs far more than checking a diff, so a server derives from them once for each change. */
export function fromRulings<Value>(
  { decisions, conventions = [] }: Rules,
  repository: Repository,
  derive: (rulings: Ruling[]) => Value,
): Value {
  const remember = <One>(key: string, make: () => One): One => decisions.remember?.(key, make) ?? make();
  const foreignTo = (place: Repository, among: Ruling[]): Ruling[] => {
    const patterns = new FilePatterns(place);
    return among.filter(({ files }) => files.length > 0 && patterns.own(files).length === 0);
  };
  const decided = remember("active, to check diffs", () =>
    decisions.find(LABELS.status("active")).map((decision): Ruling => {
      const { title, triggers, files, rejected, inLog } = decision;
      return {
        id: idOf(decision),
        title,
        rule: triggers.rule,
        files,
        rejected,
        avoid: triggers.avoid,
        package: inLog?.package,
      };
    }),
  );
  const agreed = conventions.flatMap((convention): Ruling | [] => {
    const { id, title, triggers } = convention;
    const files = triggers.files_affected ?? [];
    return triggers.avoid
      ? { id, title, rule: triggers.rule, files, rejected: avoidedBy(convention), avoid: triggers.avoid }
      : [];
  });
  const bound = remember("bound to repositories", () => foreignTo(undefined, decided));
  const foreign = new Set(foreignTo(repository, [...bound, ...agreed]));
  const key = `rejections without ${[...foreign].map(({ id }) => id)} with ${JSON.stringify(agreed)}`;
  return remember(key, () => derive([...decided, ...agreed].filter((ruling) => !foreign.has(ruling))));
}
