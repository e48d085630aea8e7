import * as v from "valibot";
import { operationId, text } from "../../../core/tools/arguments.ts";
import { Refusal } from "../../../lib/errors.ts";
import { defineHubTool } from "../../data/hub-tool.ts";
import { DATE, dayOf, TASK, WRITES } from "../arguments.ts";
import { assessmentText } from "../changed.ts";
import { nextId, requireTask } from "../tasks.ts";
import { USAGE, usageIn, usageText } from "../usage.ts";

export default defineHubTool({
  ...WRITES,
  permission: "usage:write",
  description: "Record tokens, cost and time spent on a task or project. A supervisor's runs are recorded already.",
  input: v.object({
    task_id: v.optional(TASK),
    model: v.optional(text(100)),
    ...USAGE,
    date: DATE,
    operation_id: operationId,
  }),
  examples: ["--task-id APP-12 --tokens-in 52000 --tokens-out 4100 --cost-usd 0.31"],
  async run(input, context) {
    const { database, member, cause } = context;
    const task = input.task_id ? await requireTask(context, input.task_id) : undefined;
    const { id: projectId } = await context.project(task?.project_id);
    const amounts = usageIn(input);
    if (!Object.values(amounts).some(Boolean))
      throw new Refusal("invalid_argument", `Give at least one of ${Object.keys(USAGE).join(", ")}.`);
    const day = dayOf("date", input.date);
    if (day && day > cause.time) throw new Refusal("invalid_argument", "date is in the future, by UTC.");
    const about = { project_id: projectId, task_id: task?.id, member_id: member.id, model: input.model };
    const usage = { id: nextId(), ...about, ...amounts, time: day ? `${day}T00:00:00.000Z` : cause.time };
    await database.insertInto("usage").values(usage).execute();
    await context.publish({ type: "usage.reported", scope: "board", projectId, data: { task: task?.id } });
    return { status: "ok", usage, assessment: `Recorded ${usageText(amounts)}.` };
  },
  text: assessmentText,
});
