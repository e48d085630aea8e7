import type { Log, LogEntry } from "./log.ts";
import type { Imported } from "./provenance.ts";

export interface Matching {
  /** What to write as `import_log`. */
  logId: string;
  matches: Map<LogEntry, Imported>;
  /** Imported from this log before, with no file in it now. */
  gone: Imported[];
}

type Key = [ofEntry: (entry: LogEntry) => string | undefined, ofImported: (imported: Imported) => string | undefined];

const PATH: Key = [({ path }) => path, ({ provenance }) => provenance.imported_from];
const TEXT: Key = [({ mark }) => mark, ({ provenance }) => provenance.import_source];
const TITLE: Key = [({ title }) => title, ({ decision }) => decision.title];
const NUMBER_AND_DATE: Key = [
  ({ number, date }) => date && `${number} ${date}`,
  ({ decision }) => `${decision.number} ${decision.date}`,
];
const PATH_AND_TITLE: Key = [
  (entry) => `${PATH[0](entry)} ${TITLE[0](entry)}`,
  (one) => `${PATH[1](one)} ${TITLE[1](one)}`,
];
const PATH_AND_TEXT: Key = [
  (entry) => `${PATH[0](entry)} ${TEXT[0](entry)}`,
  (one) => `${PATH[1](one)} ${TEXT[1](one)}`,
];

/** Pairs a log's entries with the decisions that they became before, even if the log or its files have moved. */
export function matchEarlier(log: Log, imported: Imported[]): Matching {
  const byLog = new Map<string, Imported[]>();
  for (const one of imported) {
    const id = one.provenance.import_log;
    byLog
      .set(id, byLog.get(id) ?? [])
      .get(id)
      ?.push(one);
  }
  const ids = [...byLog].filter(([id, earlier]) => id === log.id || isSameLog(log.entries, earlier)).map(([id]) => id);
  const earlier = ids.flatMap((id) => byLog.get(id) ?? []);
  // The text goes before the path, since renumbering can give one file another's name.
  const matches = pair(log.entries, earlier, [PATH_AND_TEXT, TEXT, PATH, TITLE, NUMBER_AND_DATE]);
  const matched = new Set(matches.values());
  const logId = ids.includes(log.id) ? log.id : (ids[0] ?? log.id);
  return { logId, matches, gone: earlier.filter((one) => !matched.has(one)) };
}

/** A clone or a moved folder shares most of its files. Two logs made with one tool share only their first. */
function isSameLog(entries: LogEntry[], earlier: Imported[]): boolean {
  const alike = pair(entries, earlier, [TEXT, PATH_AND_TITLE]);
  const hasCopy = [...alike].some(([entry, { provenance }]) => entry.mark === provenance.import_source);
  return hasCopy && alike.size > Math.min(entries.length, earlier.length) / 2;
}

function pair(entries: LogEntry[], earlier: Imported[], keys: Key[]): Map<LogEntry, Imported> {
  const pairs = new Map<LogEntry, Imported>();
  const free = new Set(earlier);
  for (const [ofEntry, ofImported] of keys) {
    const byKey = new Map([...free].reverse().map((one) => [ofImported(one), one]));
    for (const entry of entries) {
      const found = pairs.has(entry) ? undefined : byKey.get(ofEntry(entry));
      if (found && free.delete(found)) pairs.set(entry, found);
    }
  }
  return pairs;
}
