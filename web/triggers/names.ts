import { TRIGGER_NAMES, type Triggers } from "../../src/record/triggers/triggers.ts";

export type TriggerName = keyof Triggers;

export const TRIGGER_LABELS: Record<TriggerName, string> = {
  rule: "Rule",
  applies_when: "Applies when",
  avoid: "Rules out",
  files_affected: "Governs",
  files_added: "New files",
};

export function valuesOf(triggers: Triggers, name: TriggerName): string[] {
  return [triggers[name] || []].flat();
}

/** A line for each value, for a diff. */
export function triggersText(triggers: Triggers): string {
  return TRIGGER_NAMES.flatMap((name) =>
    valuesOf(triggers, name).map((value) => `${TRIGGER_LABELS[name]}: ${value}`),
  ).join("\n");
}

/** One a line. Paths may also stand side by side with commas, which a glob has only inside braces. */
export function pathsIn(text: string): string[] {
  return text
    .split(/\n|,\s(?![^{}\n]*\})/)
    .map((path) => path.trim())
    .filter(Boolean);
}
