import type { FollowedLog } from "../../../core/projects/pointer.ts";
import { hasCode, PrecedentError, reasonFor } from "../../../lib/errors.ts";
import { shortHash } from "../../../lib/hash.ts";
import { checkMerged } from "../../../lib/markdown.ts";
import { normalized } from "../../../lib/text-file.ts";
import { isDecisionFile } from "../../decisions/indexing.ts";
import { type ParsedDecision, parseDecision } from "../../decisions/parse.ts";
import { type Annotation, annotationIn } from "../../triggers/annotation.ts";
import { type LogFile, markupOf, sidecarOf } from "../log-files.ts";
import { Listing } from "../read/listing.ts";
import { isSerial, numberInName } from "../read/naming.ts";
import type { Adr } from "../read/read-adr.ts";
import { readLog } from "../read-log.ts";
import { folderOfLog, isWithin, nameInLog, type Source } from "./sources.ts";
import { type Remarks, readTriggersFile } from "./triggers-file.ts";

/** An ADR, with every path counted from the checkout's root. */
export interface FollowedAdr extends Adr {
  /** Its text without its status, which changes while what was decided does not. */
  prose: string;
  /** The words of its status, as they are written. */
  statusText: string;
}

export interface OwnDecision {
  decision: Omit<ParsedDecision, "fields">;
  annotation: Annotation;
  /** For the copy that an import made: its source's path within its log, and that log's mark. */
  copyOf?: { path: string; log: string };
  /** The path of the ADR that superseded it. */
  supersededByAdr?: string;
}

/** What one file says, whatever the others do. It is kept as JSON until the file changes. */
export interface Reading extends Source {
  setting: string;
  adrs?: FollowedAdr[];
  triggers?: { annotation: Annotation; remarks: Remarks };
  own?: OwnDecision;
  problem?: string;
}

/** Fails with `unreadable`. */
export type TextOf = (source: Source) => string | undefined;

const EMBEDDED_FILE = /data:[\w/+.-]{1,60};base64,[\w+/=]{200}[\w+/=]*/g;

/** A file to read, with all else that its meaning depends on. */
interface Job<One extends Source = Source> {
  source: One;
  /** The file beside it that holds its fields, as a KEP's `kep.yaml` does. */
  sidecar?: One;
  log?: FollowedLog;
  listing?: Listing;
  /** Changes when its log, or the names of the other files, could make it mean something else. */
  setting: string;
}

export function jobsFor<One extends Source>(sources: One[], logs: FollowedLog[]): Job<One>[] {
  const jobs: Job<One>[] = sources.flatMap((source) => (source.kind === "adr" ? [] : { source, setting: "" }));
  for (const log of logs) {
    const members = sources.filter(({ kind, path }) => kind === "adr" && isWithin(log.path, path));
    const byName = new Map(members.map((one) => [nameInLog(log, one.path), one]));
    const names = [...byName.keys()];
    const listing = new Listing(names);
    const numbers = shortHash([...new Set(names.map(numberInName))].sort().join());
    for (const [name, source] of byName) {
      if (!markupOf(name)) continue;
      const sidecar = sidecarOf(name, byName);
      const roles = [listing.isTranslation(name), listing.isAnnex(name), listing.isIndex(name)];
      const setting = [log.path, sidecar?.path, ...roles, isSerial(name) || numbers].join();
      jobs.push({ source, sidecar, log, listing, setting });
    }
  }
  return jobs;
}

export function readSource({ source, sidecar, log, listing, setting }: Job, textOf: TextOf): Reading {
  const { kind, path } = source;
  try {
    const text = normalized(textOf(source) ?? "");
    if (kind === "own")
      return { kind, path, setting, own: isDecisionFile(path) ? ownDecisionIn(path, text) : undefined };
    checkMerged(text);
    if (kind === "triggers") {
      const { problem, ...triggers } = readTriggersFile(text);
      return { kind, path, setting, triggers, problem };
    }
    if (text.includes("\0")) throw new PrecedentError("unreadable", "It holds a NUL character. Save it as UTF-8 text.");
    const beside = sidecar && { path: sidecar.path, text: normalized(textOf(sidecar) ?? "") };
    return { kind, path, setting, adrs: adrsIn(log ?? { path }, { path, text }, beside, listing) };
  } catch (error) {
    if (!hasCode(error, "unreadable")) throw error;
    return { kind, path, setting, problem: reasonFor(error, path) };
  }
}

/** The texts are normalized, and their paths start from the checkout's root. */
export function adrsIn(log: FollowedLog, file: LogFile, sidecar?: LogFile, listing?: Listing): FollowedAdr[] {
  const folder = folderOfLog(log, file.path);
  const fromRoot = (name: string): string => (folder === "." ? name : `${folder}/${name}`);
  const files = [file, sidecar ?? []].flat().map(({ path, text }) => ({ path: nameInLog(log, path), text }));
  return readLog(files, { listing }).adrs.map((adr) => {
    const { span, statusSpan } = adr;
    const rationale = adr.rationale.replace(EMBEDDED_FILE, "");
    const holder = files.find(({ path }) => path === statusSpan?.file);
    const statusText = holder?.text.slice(statusSpan?.start, statusSpan?.end) ?? "";
    return {
      ...adr,
      path: fromRoot(adr.path),
      span: { ...span, file: fromRoot(span.file) },
      statusSpan: statusSpan && { ...statusSpan, file: fromRoot(statusSpan.file) },
      rationale,
      // Alone, a file can be linked to no other.
      notes: adr.notes.filter((note) => !note.includes("no single decision")),
      prose: withoutStatus(rationale, statusText),
      statusText,
    };
  });
}

function withoutStatus(text: string, status: string): string {
  const lines = text.split("\n");
  const at = status ? lines.findIndex((line) => line.replace(/[\s*_"'`|]+$/, "").endsWith(status)) : -1;
  return lines.filter((_line, index) => index !== at).join("\n");
}

function ownDecisionIn(path: string, text: string): OwnDecision {
  const { fields, ...decision } = parseDecision(path, text);
  const [from, log] = [fields.text("imported_from"), fields.text("import_log")];
  return {
    decision,
    annotation: annotationIn(fields),
    copyOf: from && log ? { path: from, log } : undefined,
    supersededByAdr: fields.text("superseded_by_adr"),
  };
}
