import { folderOf } from "../../core/store/paths.ts";
import { Refusal } from "../../lib/errors.ts";

export const STATUSES = ["active", "superseded", "proposed", "rejected", "retired"] as const;
export const CONFIDENCES = ["high", "medium", "low"] as const;
export const DECISION_TYPES = [
  "architecture",
  "api_design",
  "infrastructure",
  "pattern",
  "refactor",
  "data_model",
] as const;
export const REVERSIBILITIES = ["easy", "moderate", "hard"] as const;
export const SOURCES = ["mcp", "commit", "compaction", "manual", "import"] as const;

export type Status = (typeof STATUSES)[number];

export interface Alternative {
  name: string;
  reason: string;
}

export interface Decision {
  number: number;
  title: string;
  /** YYYY-MM-DD. Only a file written by hand can lack it. */
  date?: string;
  version: number;
  status: Status;
  confidence: (typeof CONFIDENCES)[number];
  decisionType?: (typeof DECISION_TYPES)[number];
  reversibility?: (typeof REVERSIBILITIES)[number];
  source?: (typeof SOURCES)[number];
  /** Paths and globs that the decision governs. */
  files: string[];
  supersedes?: number;
  supersededBy?: number;
  baseCommit?: string;
  author?: string;
  /** Why it was rejected or retired. */
  statusReason?: string;
  /** On a proposal: the decision whose rationale it adds to once approved. */
  amends?: number;
  /** On a proposal: the questions that it resolves once approved. */
  resolves?: string[];
  /** The numbers that it had before, oldest first. */
  formerly?: number[];
  /** In a record kept in git: a pin (see `pinOf`) for each decision that it named when it was written. */
  refersTo?: string[];
  rationale: string;
  rejected: Alternative[];
}

export const DECISIONS_FOLDER = "decisions";

export function padded(number: number): string {
  return String(number).padStart(3, "0");
}

/** `D042`, as text shows a decision. */
export function labelOf(number: number): string {
  return `D${padded(number)}`;
}

/** An approved update is stored as superseded by the decision that now holds its text. This gives that one's number. */
export function addedTo({ status, amends }: Pick<Decision, "status" | "amends">): number | undefined {
  return status === "superseded" ? amends : undefined;
}

/** The file name without folder or ending, which writes return as `decision_id`. */
export function stemOf(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1).replace(/\.\w+$/, "");
}

/** The number in `42`, `042`, `D42`, `decision-042`, `ADR-0042`, `#42`, a file's stem or its path. */
export function numberIn(reference: string): number | undefined {
  const digits = /^(?:decisions\/)?(?:d|decision|adr|#)?[-_ ]?(\d{1,9})(?!\d)(?:$|[-_. ])/i.exec(reference.trim())?.[1];
  return digits === undefined ? undefined : Number(digits);
}

/** The number that a file's name gives it. A name that starts with a date gives none. */
export function numberOfPath(path: string): number | undefined {
  const stem = stemOf(path);
  return /^(?:19|20)\d\d-\d\d-\d\d/.test(stem) ? undefined : numberIn(stem);
}

/** The same, for a path that may lie anywhere in the record. */
export function decisionNumberOf(path: string): number | undefined {
  return folderOf(path) === DECISIONS_FOLDER ? numberOfPath(path) : undefined;
}

export function requireNumber(reference: string | number): number {
  const number = numberIn(String(reference));
  if (number !== undefined) return number;
  throw new Refusal("invalid_id", `${JSON.stringify(String(reference).slice(0, 100))} is not a decision id.`, {
    guidance: "Give its number, such as 42 or D42.",
  });
}
