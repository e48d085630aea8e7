import type { PurgedHoldings } from "../../core/tools/context.ts";
import { redactionOf } from "../../record/history/purging.ts";
import { announce, lockBoard } from "../board/board.ts";
import { labelOf } from "../board/links.ts";
import { chunksOf } from "../data/database/chunks.ts";
import type { TeamDatabase } from "../data/database/team-database.ts";
import type { HubContext } from "../data/hub-context.ts";
import type { HubProject } from "../data/projects.ts";
import { discardRowIndex } from "../data/row-index.ts";
import type { Schema } from "../data/schema.ts";
import { purgeDrive } from "../drive/purge.ts";
import { changeNodes } from "../mindmaps/edit.ts";
import { Mindmap } from "../mindmaps/mindmap.ts";

type Clean = (text: string) => string;
type Row = Record<string, unknown>;

/** The columns of one table that hold what people and agents wrote. */
type Texts = {
  [Name in keyof Schema]: {
    table: Name;
    /** By default `id`. */
    key?: (keyof Schema[Name] & string)[];
    /** The column that names the rows' owner, or names a row of `table` whose column `by` does: by default `project_id`. */
    owner?: [column: keyof Schema[Name] & string, table?: keyof Schema, by?: string];
    /** Rows that name no owner belong to the whole hub, and are purged too. */
    orUnowned?: true;
    text?: (keyof Schema[Name] & string)[];
    json?: (keyof Schema[Name] & string)[];
  };
}[keyof Schema];

const BOARD: Texts[] = [
  {
    table: "tasks",
    owner: ["project_id"],
    text: ["title", "description", "repository", "branch", "issue", "set_aside"],
  },
  { table: "pull_requests", owner: ["task_id", "tasks"], text: ["url", "ended_by"] },
  { table: "task_entries", owner: ["task_id", "tasks"], text: ["body"] },
  { table: "runs", owner: ["task_id", "tasks"], text: ["host"], json: ["report"] },
  { table: "sprints", owner: ["project_id"], text: ["name", "goal"] },
  { table: "retrospectives", owner: ["sprint_id", "sprints"], text: ["went_well", "went_wrong", "action_items"] },
  { table: "board_columns", key: ["project_id", "id"], owner: ["project_id"], text: ["name", "owner"] },
  { table: "usage", owner: ["project_id"], text: ["model"] },
  {
    table: "supervisors",
    key: ["member_id", "id"],
    owner: ["project_id"],
    text: ["machine", "paused"],
    json: ["repositories"],
  },
];

const NODES: Texts = {
  table: "mindmap_nodes",
  key: ["map_id", "id"],
  owner: ["map_id"],
  text: ["text", "note"],
  json: ["links"],
};

const MAP_CHANGES: Texts = {
  table: "mindmap_changes",
  key: ["map_id", "revision"],
  owner: ["map_id"],
  json: ["steps"],
};

const HARNESSES: Texts[] = [
  { table: "harnesses", owner: ["audience"], text: ["name", "description"] },
  {
    table: "harness_versions",
    owner: ["harness_id", "harnesses", "audience"],
    text: ["reason"],
    json: ["manifest", "summary"],
  },
];

const OTHERS: Texts[] = [
  { table: "projects", owner: ["id"], text: ["description"] },
  {
    table: "harness_config_reviews",
    owner: ["project_id"],
    orUnowned: true,
    text: ["file_name", "reason"],
    json: ["config", "report"],
  },
  { table: "copied_files", key: ["project_id", "path"], owner: ["project_id"], text: ["path", "text"] },
  { table: "branch_writes", owner: ["project_id"], json: ["input"] },
  { table: "audit", owner: ["project_id"], orUnowned: true, text: ["target"] },
  { table: "members", text: ["name", "function", "description"] },
  { table: "auth_users", text: ["name"] },
  { table: "tokens", text: ["name"] },
  { table: "clients", text: ["name"] },
  // Replies that are kept for a retry, and webhook calls that wait. They name no project.
  { table: "retries", key: ["member_id", "key"], json: ["result"] },
  { table: "deliveries", json: ["body"] },
];

const LISTED = [...BOARD, NODES, MAP_CHANGES, ...HARNESSES, ...OTHERS];

/** Purged by code of their own: a record's by its store, and the rest by `purgeProject`. */
const SPECIAL: { [Name in keyof Schema]?: (keyof Schema[Name] & string)[] } = {
  documents: ["path", "text"],
  entries: ["note"],
  revisions: ["path", "change"],
  lineage: ["path", "text"],
  task_links: ["target"],
  mindmaps: ["name", "name_key"],
  drive_entries: ["path", "path_key", "folder_key"],
  drive_chunks: ["bytes"],
};

/** Each as `table.column`. A test holds this against the database's own list of columns. */
export const PURGED_COLUMNS = [
  ...LISTED.flatMap(({ table, text = [], json = [] }) => [...text, ...json].map((column) => `${table}.${column}`)),
  ...Object.entries(SPECIAL).flatMap(([table, columns]) => columns.map((column) => `${table}.${column}`)),
];

/** Room for the indentation that a text of several lines may have been given. */
const SPARE_REACH = 10_000;

/** Takes a text out of all that a project holds on the hub beside its record. Done again, it finishes what was left. */
export async function purgeProject(context: HubContext, project: HubProject, secret: string): Promise<PurgedHoldings> {
  const { database } = context;
  const clean = redactionOf(secret).text;
  const board = await database.atomically(() => purgeBoard(context, project.id, BOARD, secret));
  const mindmaps = await purgeMindmaps(context, project, clean);
  const { files, untouched } = await purgeDrive(context, project.id, { clean, reach: secret.length + SPARE_REACH });
  const harnesses: Row[] = [];
  // As with records: the project's, the hub's and the caller's own.
  for (const audience of [project.id, "org", context.member.id])
    harnesses.push(...(await database.atomically(() => redactRows(database, HARNESSES, audience, clean))));
  // A kept reply may show a task with its labels.
  const asLabel = redactionOf(labelOf(secret)).text;
  const others = await database.atomically(() =>
    redactRows(database, OTHERS, project.id, (text) => asLabel(clean(text))),
  );
  if (project.copy) {
    await database
      .updateTable("git_copies")
      .set({ stamp: crypto.randomUUID() })
      .where("project_id", "=", project.id)
      .execute();
    context.team.records.of({ kind: "project", id: project.id }).discardIndex();
  }
  await discardRowIndex(`tasks ${project.id}`);
  await discardRowIndex(`mindmaps ${project.id}`);
  const tables = LISTED.map(({ table }) => table);
  await database.scrub([...tables, "task_links", "mindmaps", "drive_entries", "drive_chunks"]);
  return {
    tasks: board.tasks,
    mindmaps,
    drive_files: files,
    harnesses: await slugsOf(database, harnesses),
    other_rows: board.otherRows + others.length,
    not_purged: untouched,
  };
}

/** Shows `look` every text that a purge would reach. It must give each back as it is. */
export async function searchProject(
  context: HubContext,
  project: HubProject,
  look: Clean,
  length: number,
): Promise<void> {
  const { database } = context;
  await redactRows(database, [...BOARD, ...OTHERS], project.id, look);
  for (const audience of [project.id, "org"]) await redactRows(database, HARNESSES, audience, look);
  await purgeMindmaps(context, project, look);
  await purgeDrive(context, project.id, { clean: look, reach: length + SPARE_REACH });
}

/** Shows `look` every label and spec name of the project's tasks. */
export async function searchLabels(database: TeamDatabase, projectId: string, look: Clean): Promise<void> {
  for (const { target } of await linksOf(database, projectId)) look(target);
}

/** For a secret that is known only in lower case. Text that people wrote is matched exactly, and so is left alone. */
export async function purgeLabel(context: HubContext, project: HubProject, label: string): Promise<void> {
  const { database } = context;
  await purgeBoard(context, project.id, [], label);
  await redactRows(database, OTHERS, project.id, redactionOf(label).text);
  await discardRowIndex(`tasks ${project.id}`);
  await database.scrub(["task_links", ...OTHERS.map(({ table }) => table)]);
}

/** A task counts as changed if its comments, labels or runs are. Its revision stays, so no agent is woken. */
async function purgeBoard({ team, database }: HubContext, projectId: string, texts: Texts[], secret: string) {
  const started = database.selectFrom("boards").select("prefix").where("project_id", "=", projectId);
  if (!(await started.executeTakeFirst())) return { tasks: [], otherRows: 0 };
  const board = await lockBoard(team, projectId);
  const rows = await redactRows(database, texts, projectId, redactionOf(secret).text);
  const owners = rows.flatMap(({ table, id, task_id: task }) => (table === "tasks" ? id : task) ?? []) as string[];
  const tasks = [...new Set([...owners, ...(await purgeLinks(database, projectId, secret))])];
  for (const some of chunksOf(tasks))
    await database.updateTable("tasks").set({ version: board.version }).where("id", "in", some).execute();
  for (const task of tasks) await announce(board, "task.updated", { task });
  const otherRows = rows.length - owners.length;
  if (otherRows > 0) await announce(board, "board.changed");
  return { tasks: tasks.sort((a, b) => a.localeCompare(b, "en", { numeric: true })), otherRows };
}

/** Labels and spec names, which are kept in lower case. Two of a task's may become one. Returns the tasks' keys. */
async function purgeLinks(database: TeamDatabase, projectId: string, secret: string): Promise<string[]> {
  const [asTyped, asLabel] = [redactionOf(secret), redactionOf(labelOf(secret))];
  const changed: string[] = [];
  for (const link of await linksOf(database, projectId)) {
    const target = asLabel.text(asTyped.text(link.target));
    if (target === link.target) continue;
    await database
      .deleteFrom("task_links")
      .where(({ and }) => and(link))
      .execute();
    const insert = database.insertInto("task_links").values({ ...link, target: labelOf(target) });
    await insert.onConflict((conflict) => conflict.doNothing()).execute();
    changed.push(link.task_id);
  }
  return changed;
}

function linksOf(database: TeamDatabase, projectId: string) {
  const tasks = database.selectFrom("tasks").select("id").where("project_id", "=", projectId);
  const links = database.selectFrom("task_links").selectAll().where("kind", "in", ["label", "spec"]);
  return links.where("task_id", "in", tasks).execute();
}

/** Deleted maps, removed nodes and what an undo would bring back too. Returns the names of the maps that changed. */
async function purgeMindmaps(context: HubContext, project: HubProject, clean: Clean): Promise<string[]> {
  const { database } = context;
  const maps = database.selectFrom("mindmaps").selectAll().where("project_id", "=", project.id);
  const names: string[] = [];
  for (const { id } of await maps.execute()) {
    await database.atomically(async () => {
      await database.lock(`mindmap ${id}`);
      const row = await maps.where("id", "=", id).executeTakeFirst();
      const nodes = await redactRows(database, [NODES], id, clean);
      const changes = await redactRows(database, [MAP_CHANGES], id, clean);
      if (!row || nodes.length + changes.length === 0) return;
      const map = new Mindmap(context, project, { ...row, name: clean(row.name), revision: row.revision + 1 });
      await changeNodes(
        map,
        nodes.map((node) => Number(node.id)),
        {},
      );
      names.push((await map.save()).name);
    });
  }
  return names;
}

async function slugsOf(database: TeamDatabase, rows: Row[]): Promise<string[]> {
  const ids = rows.map(({ id, harness_id: harness }) => String(harness ?? id));
  if (ids.length === 0) return [];
  const harnesses = await database.selectFrom("harnesses").select("slug").where("id", "in", ids).execute();
  return harnesses.map(({ slug }) => slug).sort();
}

/** Inside a transaction. Returns each row that changed, as it was, with its `table`. */
async function redactRows(database: TeamDatabase, all: Texts[], ownerId: string, clean: Clean): Promise<Row[]> {
  const { sql } = database;
  const changed: Row[] = [];
  for (const { table, key = ["id"], owner, orUnowned, text = [], json = [] } of all) {
    const [column, parent, by = "project_id"] = owner ?? [];
    const columns = [...new Set([...key, ...(column ? [column] : []), ...text, ...json])].map((name) => sql.ref(name));
    const owners = parent
      ? sql`select id from ${sql.table(parent)} where ${sql.ref(by)} = ${ownerId}`
      : sql`${ownerId}`;
    const unowned = column && orUnowned ? sql`or ${sql.ref(column)} is null` : sql``;
    const within = column ? sql`where ${sql.ref(column)} in (${owners}) ${unowned}` : sql``;
    const query = sql`select ${sql.join(columns)} from ${sql.table(table)} ${within}`;
    const updates: [Row, [string, unknown][]][] = [];
    for await (const row of database.rowsOf(query.compile(database))) {
      const values = [
        ...text.map((name): [string, unknown] => [name, row[name] && clean(String(row[name]))]),
        ...json.map((name): [string, unknown] => [name, row[name] && cleanJson(String(row[name]), clean)]),
      ].filter(([name, value]) => value !== row[name]);
      if (values.length > 0) updates.push([row, values]);
    }
    for (const [row, values] of updates) {
      const equal = ([name, value]: [string, unknown]) => sql`${sql.ref(name)} = ${value}`;
      const isRow = sql.join(
        key.map((name) => equal([name, row[name]])),
        sql` and `,
      );
      await sql`update ${sql.table(table)} set ${sql.join(values.map(equal))} where ${isRow}`.execute(database);
      changed.push({ ...row, table });
    }
  }
  return changed;
}

/** In JSON the text may be escaped, so each string is read first. */
function cleanJson(json: string, clean: Clean): string {
  // A config's keys are its author's. One that could be a field of ours stays, or the row could not be read.
  const cleanKey = (key: string): string => (/^[a-z_]+$/.test(key) ? key : clean(key));
  const cleanValue = (_key: string, value: unknown): unknown => {
    if (typeof value === "string") return clean(value);
    if (typeof value !== "object" || value === null || Array.isArray(value)) return value;
    return Object.fromEntries(Object.entries(value).map(([key, inner]) => [cleanKey(key), inner]));
  };
  const cleaned = JSON.stringify(JSON.parse(json, cleanValue));
  return cleaned === JSON.stringify(JSON.parse(json)) ? json : cleaned;
}
