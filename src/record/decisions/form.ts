import type { Draft } from "../../core/store/store.ts";
import type { Overlay, ToolContext } from "../../core/tools/context.ts";
import type { Annotation } from "../triggers/annotation.ts";
import type { Triggers } from "../triggers/triggers.ts";
import type { Decision } from "./decision.ts";
import type { DecisionSummary } from "./decisions.ts";

/** A new decision, before its form has given it a number, a file and links. */
export type Unplaced = Omit<Decision, "number" | "date" | "files" | "supersedes" | "amends" | "confidence"> & {
  date: string;
  /** Only if its author gave one. */
  confidence?: Decision["confidence"];
  triggers: Triggers;
  /** The decision that it supersedes or amends, or proposes to. */
  changes?: { how: "supersedes" | "amends"; target: DecisionSummary };
};

export type Placed = Pick<DecisionSummary, "number" | "path" | "inLog"> & {
  /** What its author should know about the file, in a sentence or two. */
  remark?: string;
};

export type Revision = Partial<
  Pick<Decision, "title" | "rationale" | "rejected" | "confidence" | "decisionType" | "reversibility">
> & {
  /** The fields to leave with no value. */
  unset?: ("decision_type" | "reversibility")[];
};

export interface DecisionText {
  /** As it is written. */
  text: string;
  /** Changes whenever what a person would be judging does. */
  revision: string;
  parts: Decision & { preface: string; appendix: string; reviewedBy?: string };
}

/**
 * Reads and writes decisions in one form: our own files, or a team's ADRs. It holds no rules about who may do what
 * to which decision. A form that cannot make a change safely refuses it, and nothing of the draft is written.
 */
export interface DecisionForm {
  read(decision: DecisionSummary): Promise<DecisionText>;
  add(draft: Draft, decision: Unplaced): Promise<Placed>;
  setStatus(draft: Draft, decision: Placed, status: "active" | "rejected" | "retired", reason?: string): Promise<void>;
  supersede(draft: Draft, decision: Placed, successor: Placed): Promise<void>;
  /** Adds a dated paragraph to its rationale. */
  amend(draft: Draft, decision: DecisionSummary, text: string): Promise<void>;
  /** Rewrites a proposal. What is left out stays as it is. */
  revise(draft: Draft, proposal: DecisionSummary, revision: Revision): Promise<void>;
  /** Has a proposal supersede or amend another decision than it did, or none. */
  retarget(draft: Draft, proposal: DecisionSummary, target: DecisionSummary | undefined): Promise<void>;
  /** Replaces its annotation, and tells whether that changed it. `digest` is that of the decision's text. */
  annotate(
    draft: Draft,
    decision: Placed,
    change: (current: Annotation, digest: string) => Annotation,
  ): Promise<boolean>;
}

/** The logs that a checkout follows. */
export interface LogOverlay extends Overlay {
  form(context: ToolContext): Promise<DecisionForm>;
}
