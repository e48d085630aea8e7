import type { ColumnDataType, CreateTableBuilder } from "kysely";
import { belongsTo, key, required } from "../database/columns.ts";
import type { TeamDatabase } from "../database/team-database.ts";
import { guardHumanColumns } from "./human-columns.ts";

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
