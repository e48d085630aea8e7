import type { ToolContext } from "../../core/tools/context.ts";
import { splitFrontMatter } from "../../lib/markdown.ts";
import { normalized } from "../../lib/text-file.ts";
import { labelOf } from "../../record/decisions/decision.ts";
import { LABELS } from "../../record/decisions/decisions.ts";
import { DECISIONS } from "../../record/decisions/kind.ts";
import { LABELS as ENTRY_LABELS } from "../../record/memories/entry.ts";
import { CONVENTIONS } from "../../record/memories/kinds.ts";
import { labelled, sourcesOf } from "../../record/memories/sources.ts";
import type { Triggered } from "../../record/triggers/triggers.ts";

/** A decision or a convention of the project that is in force. */
export interface Subject extends Triggered {
  /** As people write it: `D004` or `con-7k3x9q2ab1`. */
  id: string;
  title: string;
  path: string;
  /** New triggers for it wait for a person already. */
  isWaiting: boolean;
}

export interface SubjectWithText extends Subject {
  text: string;
}

/** The conventions, then the decisions from the newest. */
export async function subjectsIn(context: ToolContext): Promise<Subject[]> {
  const sources = await sourcesOf(context, CONVENTIONS, true);
  const replaced = new Set(labelled(sources, ENTRY_LABELS.proposed).map(({ item }) => item.replaces));
  const decisions = (await context.collection(DECISIONS)).find(LABELS.status("active"));
  return [
    ...labelled(sources, ENTRY_LABELS.inForce).map(({ item }) => ({ ...item, isWaiting: replaced.has(item.id) })),
    ...decisions
      .filter(({ isSeed }) => !isSeed)
      .map((one) => ({ ...one, id: labelOf(one.number), isWaiting: one.proposedTriggers !== undefined })),
  ];
}

/** Paths and names are often rightly absent, so only the rule and the requests count. */
export function needsTriggers({ triggers, triggers_outdated, isWaiting }: Subject): boolean {
  return !isWaiting && Boolean(triggers_outdated || !triggers.rule || !triggers.applies_when);
}

export async function withTexts(context: ToolContext, subjects: Subject[]): Promise<SubjectWithText[]> {
  const read: SubjectWithText[] = [];
  for (const subject of subjects) {
    const text = await context.readIfAble(subject.path, (file) => splitFrontMatter(normalized(file)).body.trim());
    if (text !== undefined) read.push({ ...subject, text });
  }
  return read;
}

/** One spelling for `4`, `"D4"` and `"D004"`. */
export function idOf(written: string | number): string {
  const [, number] = /^(?:d|decision-)?(\d+)$/i.exec(String(written).trim()) ?? [];
  return number ? labelOf(Number(number)) : String(written).trim().toLowerCase();
}
