import * as v from "valibot";
import { defineHubTool } from "../../data/hub-tool.ts";
import { READS, TASK } from "../arguments.ts";
import { pickupOf } from "../pickup.ts";
import { requireTask } from "../tasks.ts";
import { viewOf } from "../view.ts";

export default defineHubTool({
  ...READS,
  description: "Say which agent will take a task, or why none does.",
  input: v.object({ task_id: TASK }),
  positional: ["task_id"],
  examples: ["APP-12"],
  async run({ task_id: key }, context) {
    const task = await requireTask(context, key);
    return { task_id: task.id, ...(await pickupOf(context.team, task, await viewOf(context.team, task))) };
  },
  text: ({ task_id: key, reason }) => `${key}: ${reason}`,
});
