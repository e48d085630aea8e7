import { editFrontMatter, type Fields, type FieldValue, readFrontMatter } from "../../lib/front-matter.ts";
import { shortHash } from "../../lib/hash.ts";
import { normalized } from "../../lib/text-file.ts";
import {
  applied,
  changesIn,
  hasTriggers,
  TRIGGER_NAMES,
  type TriggerChanges,
  type Triggered,
  type Triggers,
} from "./triggers.ts";

/** All that is stored about the triggers of one decision or convention, wherever it is kept. */
export interface Annotation {
  triggers: Triggers;
  /** The `digestOf` the text that they were written for. Those typed by hand have none. */
  writtenFor?: string;
  /** What waits for a person. */
  proposed?: ProposedTriggers;
}

export interface ProposedTriggers {
  changes: TriggerChanges;
  author?: string;
}

const PROPOSED = "proposed_";

/** Changes when the words do, and not when they are wrapped anew. */
export function digestOf(text: string): string {
  return shortHash(text.normalize("NFC").replace(/\s+/g, " ").trim()).slice(0, 8);
}

export function annotationIn(fields: Fields): Annotation {
  const changes = changesUnder(PROPOSED, fields);
  return {
    triggers: applied({}, changesUnder("", fields)),
    writtenFor: fields.text("triggers_for"),
    proposed: hasTriggers(changes) ? { changes, author: fields.text("triggers_proposed_by") } : undefined,
  };
}

/** `digest` is that of the text as it is now. It is asked for only if there is one to compare it with. */
export function triggeredBy({ triggers, writtenFor }: Annotation, digest: () => string): Triggered {
  const isOutdated = writtenFor !== undefined && hasTriggers(triggers) && writtenFor !== digest();
  return { triggers, ...(isOutdated && { triggers_outdated: true }) };
}

/** Every key that an annotation can have in front matter, `undefined` where it has none. */
export function fieldsOf({ triggers, writtenFor, proposed }: Annotation): Record<string, FieldValue> {
  return {
    ...Object.fromEntries(TRIGGER_NAMES.map((name) => [name, triggers[name]])),
    triggers_for: hasTriggers(triggers) ? writtenFor : undefined,
    ...Object.fromEntries(TRIGGER_NAMES.map((name) => [PROPOSED + name, proposed?.changes[name]])),
    triggers_proposed_by: proposed?.author,
  };
}

/** Rewrites only the keys that change. */
export function withAnnotation(file: string, change: (current: Annotation) => Annotation): string {
  const current = annotationOf(file);
  const before = fieldsOf(current);
  const changed = Object.entries(fieldsOf(change(current))).filter(
    ([key, value]) => JSON.stringify(value) !== JSON.stringify(before[key]),
  );
  return changed.length > 0 ? editFrontMatter(file, Object.fromEntries(changed)) : file;
}

export function proposalIn(file: string): ProposedTriggers | undefined {
  return annotationOf(file).proposed;
}

export function withProposal(file: string, proposed: ProposedTriggers | undefined): string {
  return withAnnotation(file, (current) => ({ ...current, proposed }));
}

function annotationOf(file: string): Annotation {
  return annotationIn(readFrontMatter(normalized(file)).fields);
}

function changesUnder(prefix: string, fields: Fields): TriggerChanges {
  const keys = fields.keys();
  const entries = TRIGGER_NAMES.filter((name) => keys.includes(prefix + name)).map((name) => {
    const values = fields.list(prefix + name);
    return [name, name === "rule" ? values.join(" ") : values];
  });
  return changesIn(Object.fromEntries(entries));
}
