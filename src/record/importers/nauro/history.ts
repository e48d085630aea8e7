import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import * as v from "valibot";
import {
  deltaSize,
  encodeChange,
  type LoggedChange,
  type LoggedEntry,
  type Previous,
} from "../../../core/store/history-log.ts";
import type { Note } from "../../../core/store/store.ts";
import { normalized, withoutBom } from "../../../lib/text-file.ts";
import { SNAPSHOT } from "../../history/operations.ts";
import type { ImportReport } from "../report.ts";
import { masked } from "../source-files.ts";
import { isDocument } from "./files.ts";

const JOURNAL = "journal/events.jsonl";

const Time = v.pipe(
  v.string(),
  v.check((time) => !Number.isNaN(Date.parse(time))),
);
const Snapshot = v.object({
  timestamp: Time,
  trigger: v.optional(v.string()),
  files: v.record(v.string(), v.string()),
});
const Event = v.looseObject({ timestamp: Time, operation: v.string() });

/**
 * Nauro's snapshots and journal as our history, oldest first, ending with the documents as they are now. A snapshot
 * keeps its version number and stores only what it changed. An event is kept as it was written, and is no version.
 */
export function historyOf(
  folder: string,
  now: Map<string, string>,
  takeOver: Note,
  report: ImportReport,
): LoggedEntry[] {
  const entries: LoggedEntry[] = [];
  const events = eventsIn(folder, report).reverse();
  const held = new Map<string, Previous & { original: string }>();
  let version = 0;

  const append = (note: Note, next: number, documents: Map<string, string>) => {
    for (let event = events.at(-1); event && (event.time < note.time || note === takeOver); event = events.at(-1)) {
      entries.push({ version, ...event, changes: [] });
      events.pop();
    }
    const changes: LoggedChange[] = [...held.keys()].filter((path) => !documents.has(path)).map((path) => ({ path }));
    for (const { path } of changes) held.delete(path);
    for (const [path, original] of documents) {
      const previous = held.get(path);
      if (previous?.original === original) continue;
      const text = note === takeOver ? original : masked(original.toWellFormed(), `${path} in a snapshot`, report);
      if (previous?.text === text) continue;
      const change = encodeChange(path, text, previous);
      held.set(path, {
        original,
        text,
        chainSize: change.delta ? (previous?.chainSize ?? 0) + deltaSize(change.delta) : 0,
      });
      changes.push(change);
    }
    version = Math.max(next, version + 1);
    entries.push({ version, ...note, changes });
  };

  for (const [number, source] of snapshotsIn(folder)) {
    const snapshot = parse(Snapshot, withoutBom(readFileSync(join(folder, source), "utf8")));
    report.items.push(
      snapshot
        ? { source, outcome: "added", detail: `version ${number}` }
        : { source, outcome: "failed", detail: "It is not a snapshot: JSON with a timestamp and files." },
    );
    if (!snapshot) continue;
    const note = { ...noteAt(snapshot.timestamp, SNAPSHOT), summary: masked(snapshot.trigger ?? "", source, report) };
    append(note, number, new Map(Object.entries(snapshot.files).filter(([path]) => isDocument(path))));
  }
  append(takeOver, 0, now);
  return entries;
}

function snapshotsIn(folder: string): [number, string][] {
  const names = existsSync(join(folder, "snapshots")) ? readdirSync(join(folder, "snapshots")) : [];
  return names
    .filter((name) => /^v\d{1,9}\.json$/.test(name))
    .map((name): [number, string] => [Number.parseInt(name.slice(1), 10), `snapshots/${name}`])
    .sort(([a], [b]) => a - b);
}

function eventsIn(folder: string, report: ImportReport): Note[] {
  if (!existsSync(join(folder, JOURNAL))) return [];
  const text = masked(normalized(readFileSync(join(folder, JOURNAL), "utf8")), JOURNAL, report);
  const events = text.split("\n").flatMap((line, index) => {
    const event = parse(Event, line);
    if (!event && line.trim())
      report.notes.push({ source: JOURNAL, note: `Line ${index + 1} is not an event, and was left out.` });
    return event ? { ...noteAt(event.timestamp, event.operation), summary: "", event } : [];
  });
  report.items.push({ source: JOURNAL, outcome: "added", detail: `${events.length} events` });
  return events;
}

function noteAt(timestamp: string, operation: string): Omit<Note, "summary"> {
  return { operation, origin: { transport: "files", client: "nauro" }, time: new Date(timestamp).toISOString() };
}

/** The value as it was written, if it has this shape. */
function parse<Schema extends v.GenericSchema>(schema: Schema, json: string): v.InferInput<Schema> | undefined {
  try {
    const value: unknown = JSON.parse(json);
    return v.is(schema, value) ? value : undefined;
  } catch {
    return undefined;
  }
}
