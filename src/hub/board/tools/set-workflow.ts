import * as v from "valibot";
import { described, filledText, text } from "../../../core/tools/arguments.ts";
import { quoteLine } from "../../../core/tools/quote.ts";
import { Refusal } from "../../../lib/errors.ts";
import { oneLine } from "../../../lib/text.ts";
import { defineHubTool } from "../../data/hub-tool.ts";
import { nameKey } from "../../data/projects.ts";
import { MANAGES } from "../arguments.ts";
import { actingAs, announce, type Board, columnRow, revisionOf } from "../board.ts";
import { editBoard } from "../editing.ts";
import { nextId } from "../tasks.ts";
import { columnText } from "../text.ts";
import { type Column, FINISHED, STATUSES } from "../workflow.ts";

const COLUMN = v.object({
  id: v.nullish(described(text(40), "To rename a column")),
  name: filledText(40),
  status: v.picklist(STATUSES),
  owner: v.nullish(described(text(40), "The function of the agents that take its tasks")),
  human: v.nullish(v.boolean()),
});

export default defineHubTool({
  ...MANAGES,
  peopleOnly: true,
  description: "Set the board's columns, in order. One that is left out is removed, and must be empty.",
  input: v.object({
    columns: v.optional(v.pipe(v.array(COLUMN), v.minLength(1), v.maxLength(20))),
    key_prefix: v.optional(described(text(10), "APP in APP-12. Only before the first task")),
    expected_revision: v.optional(described(text(40), "From get_workflow. Refuses if the columns have changed since")),
  }),
  examples: ["--columns @workflow.json", "--key-prefix APP"],
  overwrites: true,
  async run({ columns: given, key_prefix: prefix, expected_revision: expected }, context) {
    const board = await editBoard(context, (await context.project()).id);
    if (expected && expected !== revisionOf(board.columns))
      throw new Refusal("stale", "The columns have changed since you read them.", { guidance: "Read them again." });
    if (prefix) await setPrefix(board, prefix.trim().toUpperCase());
    const columns = given ? columnsFrom(given, board.columns) : board.columns;
    await actingAs(board.database, board.member, () => saveColumns(board, columns));
    await announce(board, "board.changed");
    return { status: "ok", columns };
  },
  text: ({ columns }) => columns.map((column) => `- ${columnText(column)}`).join("\n"),
});

function invalid(message: string): Refusal {
  return new Refusal("invalid_argument", message);
}

/** A column without an id keeps that of the column which had its name. */
function columnsFrom(given: v.InferOutput<typeof COLUMN>[], before: Column[]): Column[] {
  const unclaimed = before.filter(({ id }) => !given.some((one) => one.id === id));
  const columns = given.map((one): Column => {
    const name = oneLine(one.name);
    const owner = one.owner?.trim().toLowerCase() || null;
    if (!name) throw invalid("A column needs a name that can be seen.");
    if (one.id && !before.some(({ id }) => id === one.id)) throw invalid(`No column has the id ${quoteLine(one.id)}.`);
    if (owner && !/^[\p{L}\p{N}_-]+$/u.test(owner))
      throw invalid("An owner is an agent's function, such as dev or qa.");
    if (owner && (one.human || FINISHED.includes(one.status)))
      throw invalid(`${quoteLine(name)} cannot have an owner: agents take nothing from a human or finished column.`);
    const id = one.id || (unclaimed.find((old) => nameKey(old.name) === nameKey(name))?.id ?? nextId());
    return { id, name, status: one.status, owner, human: one.human ?? false };
  });
  const duplicate = columns.find((column, at) =>
    columns.slice(0, at).some(({ id, name }) => id === column.id || nameKey(name) === nameKey(column.name)),
  );
  if (duplicate) throw invalid(`The column ${quoteLine(duplicate.name)} is there twice.`);
  return columns;
}

async function saveColumns({ database, projectId, columns: before }: Board, columns: Column[]): Promise<void> {
  for (const [position, column] of columns.entries()) {
    const row = columnRow(projectId, column, position);
    await database
      .insertInto("board_columns")
      .values(row)
      .onConflict((conflict) => conflict.columns(["project_id", "id"]).doUpdateSet(row))
      .execute();
  }
  for (const { id, name } of before.filter((old) => !columns.some((kept) => kept.id === old.id))) {
    const tasks = database.selectFrom("tasks").select("id").where("project_id", "=", projectId);
    const held = await tasks.where("column_id", "=", id).where("deleted_at", "is", null).limit(1).executeTakeFirst();
    if (held)
      throw new Refusal("column_not_empty", `${quoteLine(name)} holds tasks, such as ${held.id}. Move them first.`);
    const deleted = database.updateTable("tasks").where("project_id", "=", projectId).where("column_id", "=", id);
    await deleted.set({ column_id: columns[0]?.id }).execute();
    await database.deleteFrom("board_columns").where("project_id", "=", projectId).where("id", "=", id).execute();
  }
}

async function setPrefix({ database, projectId, prefix: before }: Board, prefix: string): Promise<void> {
  if (prefix === before) return;
  if (!/^[A-Z][A-Z\d]*$/.test(prefix)) throw invalid("key_prefix is a letter followed by letters or digits.");
  await database.lock("boards");
  if (await database.selectFrom("boards").select("prefix").where("prefix", "=", prefix).executeTakeFirst())
    throw new Refusal("duplicate", `The prefix ${prefix} is taken.`);
  const unused = database.updateTable("boards").where("project_id", "=", projectId).where("tasks", "=", 0);
  if ((await unused.set({ prefix }).executeTakeFirstOrThrow()).numUpdatedRows === 0n)
    throw invalid("The prefix cannot change once there are tasks, because branches and comments name their keys.");
}
