// The record's format, for programs that read or write it. Everything here is a pure function of text.

export { PrecedentError } from "./lib/errors.ts";
export type { Fields, FieldValue } from "./lib/front-matter.ts";
export { earlierStates, formatState, parseState, type StateUpdate } from "./record/context/state.ts";
export {
  type Alternative,
  CONFIDENCES,
  DECISION_TYPES,
  type Decision,
  REVERSIBILITIES,
  STATUSES,
  type Status,
} from "./record/decisions/decision.ts";
export { type ParsedDecision, parseDecision } from "./record/decisions/parse.ts";
export {
  openQuestions,
  parseQuestions,
  type Question,
  type Resolution,
  withQuestion,
  withResolved,
} from "./record/decisions/questions.ts";
export {
  formatDecision,
  pathOf as decisionPath,
  withStatus,
  withSuccessor,
  withUpdate,
} from "./record/decisions/write.ts";
