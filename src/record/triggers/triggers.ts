/** When a decision or a convention matters. The names are those of arguments and front matter; an empty one is absent. */
export interface Triggers {
  /** One sentence: what to do, or not to do. */
  rule?: string;
  /** Requests for which it matters, in the words of someone who has not read it. */
  applies_when?: string[];
  /** Names of what it rules out. */
  avoid?: string[];
  /** Globs where any change should be made knowing it. */
  files_affected?: string[];
  /** Globs where it matters only for a new file. */
  files_added?: string[];
}

export const TRIGGER_NAMES = ["rule", "applies_when", "avoid", "files_affected", "files_added"] as const;

/** Each one that is present replaces the one before it, and an empty one clears it. */
export type TriggerChanges = Triggers;

/** What the index keeps on the summary of a decision or a convention. */
export interface Triggered {
  triggers: Triggers;
  /** Its text has changed since its triggers were written. They still fire. */
  triggers_outdated?: true;
}

export function hasTriggers(triggers: Triggers): boolean {
  return TRIGGER_NAMES.some((name) => triggers[name] !== undefined);
}

/** The triggers among these values, each on one line, with no blank or repeated entry. */
export function changesIn(given: TriggerChanges): TriggerChanges {
  const tidy = (text: string): string => text.replace(/\s+/g, " ").trim();
  const entries = TRIGGER_NAMES.flatMap((name) => {
    const value = given[name];
    if (value === undefined) return [];
    return [[name, typeof value === "string" ? tidy(value) : [...new Set(value.map(tidy).filter(Boolean))]]];
  });
  return Object.fromEntries(entries);
}

export function applied(triggers: Triggers, changes: TriggerChanges): Triggers {
  const all = changesIn({ ...triggers, ...changesIn(changes) });
  return Object.fromEntries(Object.entries(all).filter(([, value]) => value.length > 0));
}

/** The changes that lead from one to the other. */
export function changesBetween(before: Triggers, after: Triggers): TriggerChanges {
  const differing = TRIGGER_NAMES.filter((name) => JSON.stringify(before[name]) !== JSON.stringify(after[name]));
  return Object.fromEntries(differing.map((name) => [name, after[name] ?? (name === "rule" ? "" : [])]));
}

export function wouldChange(triggers: Triggers, changes: TriggerChanges): boolean {
  return hasTriggers(changesBetween(triggers, applied(triggers, changes)));
}

/** `avoid` as rejected alternatives. Their reason is the rule or, without one, the title. */
export function avoidedBy({ title, triggers }: { title: string } & Triggered): { name: string; reason: string }[] {
  return (triggers.avoid ?? []).map((name) => ({ name, reason: triggers.rule ?? title }));
}
