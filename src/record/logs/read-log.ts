import { normalized } from "../../lib/text-file.ts";
import { isLogFile, type LogFile } from "./log-files.ts";
import { type Adr, readAdr } from "./read/read-adr.ts";
import { findSuccessors } from "./read/successors.ts";

export interface ReadLog {
  /** Numbered ones in the order of the files, then the others by date. */
  adrs: Adr[];
  /** Each replaced decision with the one that replaced it. */
  successors: Map<Adr, Adr>;
  skipped: { path: string; reason: string }[];
}

/** Reads one log from the texts of its files. It touches neither the disk nor git. */
export function readLog(files: LogFile[], progress?: (done: number, total: number) => void): ReadLog {
  const found: Adr[] = [];
  const skipped: ReadLog["skipped"] = [];
  for (const [index, { path, text }] of files.entries()) {
    progress?.(index + 1, files.length);
    if (!isLogFile(path)) continue;
    const adr = readAdr(path, normalized(text));
    if ("skipped" in adr) skipped.push({ path, reason: adr.skipped });
    else found.push(adr);
  }
  const unnumbered = found.filter(({ number }) => number === undefined);
  unnumbered.sort((a, b) => (a.date ?? "9").localeCompare(b.date ?? "9"));
  const adrs = [...found.filter(({ number }) => number !== undefined), ...unnumbered];
  return { adrs, successors: findSuccessors(adrs), skipped };
}
