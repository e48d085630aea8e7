import * as v from "valibot";
import { described, integer } from "../../../core/tools/arguments.ts";
import { MAX_REPLY_LENGTH, quoteLine } from "../../../core/tools/quote.ts";
import { linesWithin } from "../../../lib/text.ts";
import { defineHubTool } from "../../data/hub-tool.ts";
import { DATE, dayOf, READS, TASK } from "../arguments.ts";
import { projectsInView } from "../filters.ts";
import { requireTask } from "../tasks.ts";
import { usageText, usageTotals } from "../usage.ts";

/** What rows are grouped by and, since two may share one, what gives a group its name. */
const GROUPS = {
  project: ["project_id", "(select name from projects where id = project_id)"],
  task: ["task_id"],
  member: ["member_id", "(select name from members where id = member_id)"],
  model: ["model"],
  day: ["substr(time, 1, 10)"],
} as const;

export default defineHubTool({
  ...READS,
  permission: "usage:read",
  description: "Add up tokens, cost and time, from runs and reports.",
  input: v.object({
    level: v.optional(described(v.picklist(Object.keys(GROUPS) as (keyof typeof GROUPS)[]), "Group by"), "project"),
    from: DATE,
    to: DATE,
    task_id: v.optional(TASK),
    limit: v.optional(integer(1, 1000), 100),
  }),
  examples: ["--level member", "--level day --from 2027-03-01"],
  async run({ level, from, to, task_id: key, limit }, context) {
    const { database } = context;
    const projectIds = (await projectsInView(context)).map(({ id }) => id);
    const [first, last] = [dayOf("from", from), dayOf("to", to)];
    let usage = usageTotals(database).where("project_id", "in", ["", ...projectIds]);
    if (first) usage = usage.where("time", ">=", first);
    if (last) usage = usage.where("time", "<=", `${last}T23:59:59.999Z`);
    if (key) usage = usage.where("task_id", "=", (await requireTask(context, key)).id);
    const [group, name = group] = GROUPS[level];
    const rows = await usage
      .select(database.sql.raw<string | null>(name).as("name"))
      .groupBy(database.sql.raw(group))
      .orderBy(level === "day" ? "name" : "cost_usd", "desc")
      .limit(limit + 1)
      .execute();
    return {
      level,
      total: await usage.executeTakeFirstOrThrow(),
      rows: rows.slice(0, limit),
      more: rows.length > limit,
    };
  },
  text({ level, total, rows, more }) {
    const lines = rows.map((row) => `- ${row.name === null ? `No ${level}` : quoteLine(row.name)}: ${usageText(row)}`);
    const shown = linesWithin(lines, MAX_REPLY_LENGTH - 300);
    const rest = more || shown.length < lines.length ? ["There are more: narrow the dates, or raise limit."] : [];
    return [`In all: ${usageText(total)}`, ...shown, ...rest].join("\n");
  },
});
