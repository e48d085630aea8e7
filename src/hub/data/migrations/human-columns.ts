import type { TeamDatabase } from "../database/team-database.ts";

/** The whole message of the database's refusal. */
export const HUMAN_COLUMN = "human_column: only a person may take a task out of a human column";

const isActing = (kind: string): string =>
  `exists (select 1 from acting join members on members.id = acting.member_id where members.kind = '${kind}')`;
const isHuman = (task: string): string =>
  `exists (select 1 from board_columns c where c.project_id = ${task}.project_id and c.id = ${task}.column_id and c.human = 1)`;

// A transaction that does not say who makes it is held to an agent's rules.
const NO_PERSON = `(${isActing("agent")} or not ${isActing("person")})`;
// Otherwise the row is going with its project.
const PROJECT_STAYS = "exists (select 1 from projects where projects.id = old.project_id)";
const RENAMED = "new.id <> old.id or new.project_id <> old.project_id";

type Guard = [event: "insert" | "update" | "delete", table: string, refusedWhen: string];

const GUARDS: Guard[] = [
  [
    "update",
    "tasks",
    `(${RENAMED} or (new.column_id <> old.column_id or (new.deleted_at is not null and old.deleted_at is null))
      and ${isHuman("old")}) and ${NO_PERSON}`,
  ],
  ["delete", "tasks", `${isHuman("old")} and ${PROJECT_STAYS} and ${NO_PERSON}`],
  [
    "update",
    "board_columns",
    `(${RENAMED} or old.human = 1 and (new.human <> 1 or new.status <> old.status)) and ${NO_PERSON}`,
  ],
  ["delete", "board_columns", `old.human = 1 and ${PROJECT_STAYS} and ${NO_PERSON}`],
  ["delete", "projects", isActing("agent")],
  ["update", "members", "new.kind <> old.kind"],
];

// `insert or replace` removes a row without running the triggers on delete.
const SQLITE_GUARDS: Guard[] = [
  ["insert", "tasks", `exists (select 1 from tasks t where t.id = new.id and ${isHuman("t")}) and ${NO_PERSON}`],
  [
    "insert",
    "board_columns",
    `exists (select 1 from board_columns c where c.project_id = new.project_id and c.id = new.id and c.human = 1)
      and ${NO_PERSON}`,
  ],
];

/** Makes the database itself keep tasks in human columns, whatever code or statement tries otherwise. */
export async function guardHumanColumns(database: TeamDatabase): Promise<void> {
  const statements =
    database.dialect === "sqlite" ? [...GUARDS, ...SQLITE_GUARDS].map(sqliteTrigger) : postgresTriggers();
  for (const statement of statements) await database.sql.raw(statement).execute(database);
}

function sqliteTrigger([event, table, refusedWhen]: Guard): string {
  return `create trigger guard_${table}_${event} before ${event} on ${table} when ${refusedWhen}
    begin select raise(abort, '${HUMAN_COLUMN}'); end`;
}

function postgresTriggers(): string[] {
  const trigger = (event: string, table: string, refusedWhen: string): string[] => [
    `create function guard_${table}_${event}() returns trigger language plpgsql as $$ begin
      if ${refusedWhen} then raise exception '${HUMAN_COLUMN}'; end if;
      return ${event === "update" ? "new" : "old"};
    end $$`,
    `create trigger guard_${table}_${event} before ${event} on ${table}
      for each ${event === "truncate" ? "statement" : "row"} execute function guard_${table}_${event}()`,
  ];
  return [...GUARDS.flatMap((guard) => trigger(...guard)), ...trigger("truncate", "tasks", NO_PERSON)];
}
