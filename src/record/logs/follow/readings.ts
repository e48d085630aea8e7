import { posix } from "node:path";
import type { FollowedLog } from "../../../core/projects/pointer.ts";
import { hasCode, PrecedentError, reasonFor } from "../../../lib/errors.ts";
import { readFrontMatter } from "../../../lib/front-matter.ts";
import { checkMerged } from "../../../lib/markdown.ts";
import { normalized } from "../../../lib/text-file.ts";
import { isDecisionFile } from "../../decisions/indexing.ts";
import { type ParsedDecision, parseDecision } from "../../decisions/parse.ts";
import { type Annotation, annotationIn } from "../../triggers/annotation.ts";
import { markupOf } from "../log-files.ts";
import type { Adr } from "../read/read-adr.ts";
import { readLog } from "../read-log.ts";
import { folderOfLog, logHolding, type Source } from "./sources.ts";
import { asFrontMatter, type Remarks, remarksIn } from "./triggers-file.ts";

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
  adrs?: FollowedAdr[];
  triggers?: { annotation: Annotation; remarks: Remarks };
  own?: OwnDecision;
  problem?: string;
}

/** Fails with `unreadable`. */
export type TextOf = (source: Source) => string | undefined;

const EMBEDDED_FILE = /data:[\w/+.-]{1,60};base64,[\w+/=]{200}[\w+/=]*/g;

/** The sources that are read, each with the files beside it that may hold its status, as a KEP's `kep.yaml` does. */
export function withCompanions<One extends Source>(sources: One[]): { source: One; companions: One[] }[] {
  const isCompanion = ({ kind, path }: Source): boolean => kind === "adr" && !markupOf(path);
  const byFolder = new Map<string, One[]>();
  for (const one of sources.filter(isCompanion))
    byFolder.set(posix.dirname(one.path), [...(byFolder.get(posix.dirname(one.path)) ?? []), one]);
  return sources
    .filter((source) => !isCompanion(source))
    .map((source) => ({
      source,
      companions: (source.kind === "adr" && byFolder.get(posix.dirname(source.path))) || [],
    }));
}

export function readSource({ kind, path }: Source, companions: Source[], logs: FollowedLog[], textOf: TextOf): Reading {
  try {
    const text = normalized(textOf({ kind, path }) ?? "");
    if (kind === "own") return { kind, path, own: isDecisionFile(path) ? ownDecisionIn(path, text) : undefined };
    checkMerged(text);
    if (kind === "triggers") {
      const { fields } = readFrontMatter(asFrontMatter(text));
      return { kind, path, triggers: { annotation: annotationIn(fields), remarks: remarksIn(fields) } };
    }
    if (text.includes("\0")) throw new PrecedentError("unreadable", "It holds a NUL character. Save it as UTF-8 text.");
    const others = companions.map((one) => ({ path: one.path, text: normalized(textOf(one) ?? "") }));
    return { kind, path, adrs: adrsIn(logHolding(logs, path) ?? { path }, path, text, others) };
  } catch (error) {
    if (!hasCode(error, "unreadable")) throw error;
    return { kind, path, problem: reasonFor(error, path) };
  }
}

/** `text` is normalized. */
export function adrsIn(
  log: FollowedLog,
  path: string,
  text: string,
  companions: { path: string; text: string }[] = [],
): FollowedAdr[] {
  const folder = folderOfLog(log, path);
  const fromRoot = (inLog: string): string => (folder === "." ? inLog : `${folder}/${inLog}`);
  const files = [{ path, text }, ...companions].map((file) => ({ ...file, path: posix.relative(folder, file.path) }));
  return readLog(files).adrs.map((adr) => {
    const { span, statusSpan } = adr;
    const rationale = adr.rationale.replace(EMBEDDED_FILE, "");
    const holder = files.find((file) => file.path === statusSpan?.file);
    const statusText = holder?.text.slice(statusSpan?.start, statusSpan?.end) ?? "";
    return {
      ...adr,
      path: fromRoot(adr.path),
      span: { ...span, file: fromRoot(span.file) },
      statusSpan: statusSpan && { ...statusSpan, file: fromRoot(statusSpan.file) },
      rationale,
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
