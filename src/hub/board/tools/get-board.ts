import * as v from "valibot";
import { described, integer } from "../../../core/tools/arguments.ts";
import { MAX_REPLY_LENGTH } from "../../../core/tools/quote.ts";
import { linesWithin, withRest } from "../../../lib/text.ts";
import { defineHubTool } from "../../data/hub-tool.ts";
import { READS } from "../arguments.ts";
import { columnsOf } from "../board.ts";
import { FILTERS, filtered } from "../filters.ts";
import { columnText, taskLine } from "../text.ts";
import { viewsOf } from "../view.ts";

export default defineHubTool({
  ...READS,
  description: "Show the board: each column with its first tasks.",
  input: v.object({ ...FILTERS, limit: v.optional(described(integer(1, 500), "For each column"), 10) }),
  examples: ["", "--assignee me", "--label bug --limit 50"],
  async run({ limit, ...filters }, context) {
    const { database, team } = context;
    const project = await context.project();
    const { tasks } = await filtered(context, [project], filters);
    const columns = [];
    for (const column of await columnsOf(database, project.id)) {
      const inColumn = tasks.where("column_id", "=", column.id);
      const first = await inColumn.orderBy("tasks.position").limit(limit).execute();
      const all = inColumn.clearSelect().select(({ fn }) => fn.countAll<number>().as("count"));
      const count = first.length < limit ? first.length : (await all.executeTakeFirstOrThrow()).count;
      columns.push({ ...column, count, tasks: await viewsOf(team, first) });
    }
    return { columns };
  },
  text: ({ columns }) =>
    columns
      .map(({ tasks, count, ...column }) => {
        const lines = tasks.map((task) => taskLine(task, false));
        const shown = linesWithin(lines, MAX_REPLY_LENGTH / columns.length - 300);
        return [
          `${columnText(column)} ${count}`,
          ...withRest(shown, count, (rest) => `${rest}: list_tasks with this column`),
        ].join("\n");
      })
      .join("\n\n"),
});
