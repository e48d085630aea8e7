import * as v from "valibot";
import { quoteLine } from "../../../core/tools/quote.ts";
import { defineHubTool } from "../../data/hub-tool.ts";
import { READS } from "../arguments.ts";
import { membersOf } from "../assignees.ts";
import { columnsOf, revisionOf } from "../board.ts";
import { labelsIn } from "../links.ts";
import { columnText } from "../text.ts";

export default defineHubTool({
  ...READS,
  description: "Show the board's columns, who owns each, and whom a task can be assigned to.",
  input: v.object({}),
  examples: [""],
  async run(_input, context) {
    const { database } = context;
    const { id } = await context.project();
    const board = database.selectFrom("boards").select(["prefix", "tasks"]).where("project_id", "=", id);
    const { prefix, tasks = 0 } = (await board.executeTakeFirst()) ?? {};
    const members = await membersOf(database, id);
    const columns = await columnsOf(database, id);
    return {
      key_prefix: prefix,
      has_tasks: tasks > 0,
      columns,
      revision: revisionOf(columns),
      members: members.map(({ id, name, email, kind, function: job }) => ({ id, name, email, kind, function: job })),
      labels: await labelsIn(database, id),
    };
  },
  text: ({ columns, members }) =>
    [
      "Columns:",
      ...columns.map((column) => `- ${columnText(column)}`),
      "Members:",
      ...members.map(
        ({ email, name, function: job }) => `- ${email} ${quoteLine(name)}${job ? ` [${job} agent]` : ""}`,
      ),
    ].join("\n"),
});
