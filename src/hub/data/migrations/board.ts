import type { ColumnDataType, CreateTableBuilder } from "kysely";
import { belongsTo, key, required } from "../database/columns.ts";
import type { TeamDatabase } from "../database/team-database.ts";
import { guardHumanColumns } from "./human-columns.ts";

export type TaskStatus = "backlog" | "todo" | "in_progress" | "in_review" | "done" | "cancelled";
/**
 * `shown` is a decision in the brief of one of its runs, and `proposed` one that came of such a run. It waits for each
 * `blocker`, a task, and each `question`.
 */
export type LinkKind =
  "assignee" | "label" | "spec" | "decision" | "shown" | "proposed" | "blocker" | "question" | "file";

export interface BoardTables {
  /** Made by a project's first change to its board. `version` counts changes, and `tasks` the keys given out. */
  boards: { project_id: string; prefix: string; tasks: number; version: number };
  board_columns: {
    project_id: string;
    id: string;
    name: string;
    status: TaskStatus;
    /** The function of the agents that take its unassigned tasks. */
    owner: string | null;
    human: number;
    position: number;
  };
  sprints: {
    id: string;
    project_id: string;
    name: string;
    goal: string | null;
    status: "planned" | "active" | "completed";
    starts_at: string | null;
    ends_at: string | null;
    created_at: string;
  };
  retrospectives: {
    id: string;
    sprint_id: string;
    member_id: string;
    went_well: string | null;
    went_wrong: string | null;
    action_items: string | null;
    created_at: string;
  };
  tasks: {
    /** Its key, such as `APP-12`, which no other task on the hub has. */
    id: string;
    project_id: string;
    number: number;
    column_id: string;
    /** The lowest is at the top of its column. */
    position: number;
    title: string;
    description: string;
    /** From 0, low, to 3, urgent. */
    priority: number;
    due_date: string | null;
    parent_id: string | null;
    sprint_id: string | null;
    repository: string | null;
    branch: string | null;
    /** Counts the changes that an agent should look at. A claim, a run and an agent's comment are none. */
    revision: number;
    /** The revision that a person's last change made. */
    attended: number;
    /** The board's version at its last change of any kind. */
    version: number;
    /** Why it waits for a person. */
    set_aside: string | null;
    claim_id: string | null;
    claimed_by: string | null;
    claim_expires_at: string | null;
    created_by: string;
    created_at: string;
    updated_at: string;
    deleted_at: string | null;
  };
  task_links: { task_id: string; kind: LinkKind; target: string };
  /** What was said about a task, and what was done to it. */
  task_entries: {
    id: string;
    task_id: string;
    member_id: string | null;
    kind: "comment" | "move" | "assignment" | "edit";
    body: string;
    /** For an agent's comment, the revision that it thereby finished with. */
    answers: number | null;
    /** The run whose model made it. */
    run_id: string | null;
    created_at: string;
  };
  runs: {
    id: string;
    task_id: string;
    member_id: string;
    claim_id: string;
    token_id: string;
    /** The task's, when the run started. */
    revision: number;
    host: string | null;
    board_only: number;
    /** What it may spend, which other runs cannot have while it lasts. Null for a run without a budget. */
    allowed_dollars: number | null;
    allowed_tokens: number | null;
    outcome: "running" | "completed" | "failed" | "timeout" | "over_budget" | "cancelled" | "lost";
    /** Null while it runs, and for a cancelled run. */
    productive: number | null;
    /** What the supervisor reported, as JSON. */
    report: string | null;
    started_at: string;
    finished_at: string | null;
  };
  /** A run's row has the run's id. */
  usage: {
    id: string;
    project_id: string;
    task_id: string | null;
    member_id: string;
    model: string | null;
    tokens_in: number;
    tokens_out: number;
    cost_usd: number;
    duration_ms: number;
    time: string;
  };
  supervisors: {
    member_id: string;
    id: string;
    project_id: string;
    machine: string | null;
    /** As JSON. Null for one that takes any task. */
    repositories: string | null;
    /** Why it starts no run, such as a spent budget. */
    paused: string | null;
    seen_at: string;
    alive_until: string;
  };
  /** Who makes the transaction under way. The row goes before the commit, so no other transaction sees it. */
  acting: { member_id: string };
}

type Table = CreateTableBuilder<string, string>;

const add = (type: ColumnDataType, names: string, rule?: typeof required) => (table: Table) =>
  names.split(" ").reduce((grown, name) => grown.addColumn(name, type, rule), table);

export async function createBoard(database: TeamDatabase): Promise<void> {
  const { schema } = database;
  const ofProject = add("text", "project_id", belongsTo("projects.id"));
  const ofTask = add("text", "task_id", belongsTo("tasks.id"));
  const withId = (name: string): Table => schema.createTable(name).addColumn("id", "text", key);
  const index = (table: string, name: string, columns: string) =>
    schema.createIndex(`${table}_by_${name}`).on(table).columns(columns.split(" "));
  const statements = [
    schema
      .createTable("boards")
      .addColumn("project_id", "text", (column) => belongsTo("projects.id")(column).primaryKey())
      .addColumn("prefix", "text", (column) => column.notNull().unique())
      .$call(add("bigint", "tasks version", required)),
    ofProject(schema.createTable("board_columns"))
      .$call(add("text", "id name status", required))
      .addColumn("owner", "text")
      .$call(add("integer", "human position", required))
      .addPrimaryKeyConstraint("board_columns_key", ["project_id", "id"]),
    ofProject(withId("sprints"))
      .$call(add("text", "name status created_at", required))
      .$call(add("text", "goal starts_at ends_at")),
    index("sprints", "project", "project_id"),
    withId("retrospectives")
      .addColumn("sprint_id", "text", belongsTo("sprints.id"))
      .$call(add("text", "member_id created_at", required))
      .$call(add("text", "went_well went_wrong action_items")),
    ofProject(withId("tasks"))
      .$call(add("bigint", "number priority revision attended version", required))
      .addColumn("position", "double precision", required)
      .$call(add("text", "column_id title created_by created_at updated_at", required))
      .$call(add("text", "due_date parent_id sprint_id repository branch set_aside deleted_at"))
      .$call(add("text", "claim_id claimed_by claim_expires_at"))
      .addColumn("description", "text", required)
      .addForeignKeyConstraint("tasks_column", ["project_id", "column_id"], "board_columns", ["project_id", "id"]),
    index("tasks", "number", "project_id number"),
    index("tasks", "column", "project_id column_id deleted_at position"),
    index("tasks", "version", "project_id version"),
    index("tasks", "parent", "parent_id").where("parent_id", "is not", null),
    index("tasks", "sprint", "sprint_id").where("sprint_id", "is not", null),
    index("tasks", "aside", "set_aside").where("set_aside", "is not", null),
    index("tasks", "claim", "claim_expires_at").where("claim_expires_at", "is not", null),
    ofTask(schema.createTable("task_links"))
      .$call(add("text", "kind target", required))
      .addPrimaryKeyConstraint("task_links_key", ["task_id", "kind", "target"]),
    index("task_links", "target", "kind target task_id"),
    ofTask(withId("task_entries"))
      .$call(add("text", "kind created_at", required))
      .$call(add("text", "member_id run_id"))
      .addColumn("answers", "bigint")
      .addColumn("body", "text", required),
    index("task_entries", "task", "task_id kind id"),
    ofTask(withId("runs"))
      .$call(add("text", "member_id claim_id token_id outcome started_at", required))
      .$call(add("bigint", "revision board_only", required))
      .addColumn("productive", "integer")
      .addColumn("allowed_dollars", "double precision")
      .addColumn("allowed_tokens", "bigint")
      .$call(add("text", "host finished_at report")),
    index("runs", "task", "task_id id"),
    index("runs", "token", "token_id"),
    ofProject(withId("usage"))
      .$call(add("text", "member_id time", required))
      .$call(add("text", "task_id model"))
      .$call(add("bigint", "tokens_in tokens_out duration_ms", required))
      .addColumn("cost_usd", "double precision", required),
    index("usage", "project", "project_id time"),
    index("usage", "member", "member_id time"),
    index("usage", "task", "task_id"),
    ofProject(schema.createTable("supervisors"))
      .$call(add("text", "member_id id seen_at alive_until", required))
      .$call(add("text", "machine repositories paused"))
      .addPrimaryKeyConstraint("supervisors_key", ["member_id", "id"]),
    schema.createTable("acting").addColumn("member_id", "text", required),
  ];
  for (const statement of statements) await statement.execute();
  await guardHumanColumns(database);
}
