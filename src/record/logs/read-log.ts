import { normalized } from "../../lib/text-file.ts";
import { type LogFile, markupOf, sidecarOf } from "./log-files.ts";
import { Listing } from "./read/listing.ts";
import { type Adr, readAdrs } from "./read/read-adr.ts";
import { findSuccessors } from "./read/successors.ts";

export interface ReadLog {
  /** Numbered ones in the order of the files, then the others by date. */
  adrs: Adr[];
  /** Each replaced decision with the one that replaced it. */
  successors: Map<Adr, Adr>;
  skipped: { path: string; reason: string }[];
}

export interface ReadOptions {
  /** The paths of the whole log, when only some of its files are given. They show what is a translation or an annex. */
  listing?: Listing;
  progress?: (done: number, total: number) => void;
}

/** Reads one log from the texts of its files. It touches neither the disk nor git. */
export function readLog(files: LogFile[], options: ReadOptions = {}): ReadLog {
  const byPath = new Map(files.map(({ path, text }) => [path, { path, text: normalized(text) }]));
  const { listing = new Listing([...byPath.keys()]), progress } = options;
  const texts = [...byPath.values()].filter(({ path }) => markupOf(path));
  const found: Adr[] = [];
  const skipped: ReadLog["skipped"] = [];
  for (const [index, file] of texts.entries()) {
    progress?.(index + 1, texts.length);
    const read = readAdrs(file, sidecarOf(file.path, byPath), listing);
    if ("skipped" in read) skipped.push({ path: file.path, reason: read.skipped });
    else found.push(...read);
  }
  const unnumbered = found.filter(({ number }) => number === undefined);
  unnumbered.sort((a, b) => (a.date ?? "9").localeCompare(b.date ?? "9"));
  const adrs = [...found.filter(({ number }) => number !== undefined), ...unnumbered];
  return { adrs, successors: findSuccessors(adrs), skipped };
}
