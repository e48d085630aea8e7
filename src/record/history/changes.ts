import { diffLines } from "diff";
import { folderOf } from "../../core/store/paths.ts";
import type { DocumentChange, Store } from "../../core/store/store.ts";
import { quoteLine } from "../../core/tools/quote.ts";
import { hasCode } from "../../lib/errors.ts";
import { oneLine } from "../../lib/text.ts";
import { normalized } from "../../lib/text-file.ts";
import { DECISIONS_FOLDER, labelOf } from "../decisions/decision.ts";
import { parseDecision } from "../decisions/parse.ts";

export interface NetChange extends DocumentChange {
  author: string | undefined;
}

const MAX_LINES_PER_FILE = 12;

/** What differs between two versions, the most recently touched first. */
export async function changesBetween(store: Store, from: number, to: number): Promise<NetChange[]> {
  const touched = new Map<string, { newest: NetChange; existed: boolean }>();
  for await (const { version, changes, origin } of store.history({ after: from })) {
    if (version > to) continue;
    for (const change of changes.toReversed()) {
      const newest = touched.get(change.path)?.newest ?? { ...change, author: origin.client };
      touched.set(change.path, { newest, existed: change.kind !== "added" });
    }
  }
  return [...touched.values()].flatMap(({ newest, existed }): NetChange | [] => {
    if (newest.kind === "removed") return existed ? newest : [];
    return { ...newest, kind: existed ? "changed" : "added" };
  });
}

/** One change for a reader: its path, the decision that it is, and the lines that differ. Empty if none do. */
export function describeChange(
  { path, kind, author }: NetChange,
  before: string | undefined,
  after: string | undefined,
): string {
  if (before === after) return "";
  const mark = { added: "+ New file:", removed: "- Removed file:", changed: "~" }[kind];
  const decision = folderOf(path) === DECISIONS_FOLDER ? describeDecision(path, after ?? before ?? "") : undefined;
  const lines = kind === "changed" || (kind === "added" && !decision) ? changedLines(before ?? "", after ?? "") : [];
  const details = [...(decision ? [decision] : []), ...lines].map((line) => `\n    ${line}`).join("");
  return `${mark} ${oneLine(path)}${author ? ` (by ${quoteLine(author, 60)})` : ""}${details}`;
}

/** Ends the reply to a write that made this version. */
export function undoHint(version: number | undefined): string {
  return version === undefined ? "" : ` To undo it: precedent undo --version ${version}`;
}

function describeDecision(path: string, text: string): string | undefined {
  try {
    const { number, status, title, supersedes, supersededBy } = parseDecision(path, text);
    const older = supersedes === undefined ? "" : `, supersedes ${labelOf(supersedes)}`;
    return `${labelOf(number)} [${status}] ${quoteLine(title, 300)}${supersededBy === undefined ? older : `, see ${labelOf(supersededBy)}`}`;
  } catch (error) {
    if (hasCode(error, "unreadable")) return undefined;
    throw error;
  }
}

function changedLines(before: string, after: string): string[] {
  const parts = diffLines(normalized(before), normalized(after), { maxEditLength: 2000, ignoreNewlineAtEof: true });
  if (!parts) return ["Most of it was rewritten."];
  const lines = parts
    .filter(({ added, removed }) => added || removed)
    .flatMap(({ added, value }) =>
      value
        .split("\n")
        .filter((line) => line.trim())
        .map((line) => ({ added, line })),
    );
  const shown = lines
    .slice(0, MAX_LINES_PER_FILE)
    .map(({ added, line }) => `${added ? "+" : "-"} ${quoteLine(line, 300)}`);
  return lines.length > shown.length ? [...shown, `(${lines.length - shown.length} more lines)`] : shown;
}
