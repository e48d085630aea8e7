import type { Ecosystem } from "../dependencies/dependency.ts";

/** The commit that a finding comes from. Its words are the author's, with any secret masked. */
export interface Source {
  commit: string;
  /** YYYY-MM-DD */
  date: string;
  subject: string;
  /** The message's body, without trailers, templates and what git wrote. Empty if the author gave no more. */
  body: string;
  pull_request?: number;
}

export interface Removed {
  kind: "removed";
  ecosystem: Ecosystem;
  name: string;
  replaced_by?: string;
}

export interface RolledBack {
  kind: "rolled_back";
  ecosystem: Ecosystem;
  name: string;
  /** The version that was given up. */
  from: string;
  to: string;
}

export interface Reverted {
  kind: "reverted";
  /** The subject of the commit that was taken back. */
  change: string;
}

/** From a `Rejected:` or `Ruled-out:` trailer. */
export interface RuledOut {
  kind: "rejected";
  name: string;
  reason: string;
}

export type Fact = (Removed | RolledBack | Reverted | RuledOut) & { files: string[] };

/** Something that the team tried and gave up, as git's history shows it. It is a fact, and binds nobody. */
export type Finding = Fact &
  Source & {
    id: string;
    /** Its author said nothing of it, or it repeats another, so it is listed only on request. Bringing it back still draws it. */
    minor?: true;
  };

export const MAX_FILES = 5;

export function nameOf(fact: Fact): string | undefined {
  return fact.kind === "reverted" ? undefined : fact.name;
}
