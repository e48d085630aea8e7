import { quoteLine } from "../../core/tools/quote.ts";
import { Refusal } from "../../lib/errors.ts";
import { nameKey } from "../data/projects.ts";
import type { BoardTables, TaskStatus } from "../data/tables/board.ts";

export const STATUSES = ["backlog", "todo", "in_progress", "in_review", "done", "cancelled"] as const;
export const FINISHED: TaskStatus[] = ["done", "cancelled"];
export const PRIORITIES = ["low", "medium", "high", "urgent"] as const;

export type Priority = (typeof PRIORITIES)[number];

export interface Column extends Pick<BoardTables["board_columns"], "id" | "name" | "status" | "owner"> {
  human: boolean;
}

export const DEFAULT_COLUMNS: Column[] = STATUSES.map((status) => ({
  id: status,
  name: status.charAt(0).toUpperCase() + status.slice(1).replace("_", " "),
  status,
  owner: null,
  human: status === "in_review",
}));

/** Where a change of status may lead. A move to a named column is free of it. */
const TRANSITIONS: Record<TaskStatus, readonly TaskStatus[]> = {
  backlog: ["todo", "in_progress", "cancelled"],
  todo: ["backlog", "in_progress", "cancelled"],
  in_progress: STATUSES,
  in_review: ["in_progress", "done", "cancelled"],
  done: ["in_progress"],
  cancelled: ["backlog"],
};

export function checkTransition(from: TaskStatus, to: TaskStatus): void {
  if (TRANSITIONS[from].includes(to)) return;
  throw new Refusal("invalid_transition", `From ${from} the status can become ${TRANSITIONS[from].join(", ")}.`, {
    guidance: "To skip steps, name the column in move_task.",
  });
}

/** By name, by id, or the first with that status. */
export function findColumn(columns: Column[], reference: string): Column | undefined {
  const wanted = nameKey(reference);
  return (
    columns.find(({ id }) => id === reference) ??
    columns.find(({ name }) => nameKey(name) === wanted) ??
    columns.find(({ status }) => status === wanted.replace(/[ -]/g, "_"))
  );
}

export function requireColumn(columns: Column[], reference: string): Column {
  return findColumn(columns, reference) ?? unknownColumn(columns, `There is no column ${quoteLine(reference, 100)}.`);
}

export function columnWith(columns: Column[], status: TaskStatus): Column {
  const column = columns.find((one) => one.status === status);
  return column ?? unknownColumn(columns, `No column has the status ${status}.`);
}

function unknownColumn(columns: Column[], message: string): never {
  const guidance = `The columns are ${columns.map(({ name }) => quoteLine(name)).join(", ")}.`;
  throw new Refusal("unknown_column", message, { guidance });
}
