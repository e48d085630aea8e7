import {
  decodeChange,
  deltaSize,
  encodeChange,
  type HistoryLog,
  type LoggedEntry,
  type Previous,
} from "./history-log.ts";
import type { Redaction } from "./store.ts";

/** Returns how many entries changed. Damaged lines are dropped: nothing can read them, and they might hold the text. */
export function redactLog(log: HistoryLog, redaction: Redaction): number {
  const lines = [...log.lines({ mend: true })];
  const whole = lines.flatMap(({ entry }) => entry ?? []);
  const { entries, changed } = redactEntries(whole, redaction);
  if (changed > 0 || whole.length < lines.length) log.replace(entries);
  return changed;
}

/** Replays the log and encodes it again, since a text to remove may be split across deltas. */
export function redactEntries(log: LoggedEntry[], redaction: Redaction): { entries: LoggedEntry[]; changed: number } {
  const originals = new Map<string, string | undefined>();
  const redacted = new Map<string, Previous | undefined>();
  let changed = 0;
  const entries = log.map(({ changes, ...note }): LoggedEntry => {
    let touched = false;
    const redact = (value: string, by: (value: string) => string): string => {
      const result = by(value);
      touched ||= result !== value;
      return result;
    };
    const encoded = changes.flatMap((change) => {
      let original: string | undefined;
      try {
        original = decodeChange(change, originals.get(change.path));
      } catch {
        // It builds on a damaged entry, so nothing can read it, and it may hold a part of the text.
        touched = true;
        return [];
      }
      originals.set(change.path, original);
      const path = redact(change.path, redaction.path);
      const text = original === undefined ? undefined : redact(original, redaction.text);
      const previous = redacted.get(path);
      const next = encodeChange(path, text, previous);
      const chainSize = next.delta && previous ? previous.chainSize + deltaSize(next.delta) : 0;
      redacted.set(path, text === undefined ? undefined : { text, chainSize });
      return next;
    });
    // A summary may quote a text or name a path, and so may a receipt's result or an event.
    const clean = (value: string): string => redact(redact(value, redaction.text), redaction.path);
    const summary = clean(note.summary);
    const [receipt, event] = [note.receipt, note.event].map(
      (part) =>
        part && JSON.parse(JSON.stringify(part), (_key, value) => (typeof value === "string" ? clean(value) : value)),
    );
    if (touched) changed++;
    return { ...note, summary, receipt, event, changes: encoded };
  });
  return { entries, changed };
}
