import * as v from "valibot";
import { Refusal } from "../../../lib/errors.ts";
import { changeName } from "../../../record/specs/arguments.ts";
import { defineHubTool } from "../../data/hub-tool.ts";
import { WRITES } from "../arguments.ts";
import { assessmentText } from "../changed.ts";
import { isClaimed } from "../claims.ts";
import { editBoard } from "../editing.ts";
import { projectsInView } from "../filters.ts";
import { linkedTo } from "../links.ts";
import { moveTask } from "../moves.ts";
import { liveTasks, type Task } from "../tasks.ts";
import { columnWith, FINISHED } from "../workflow.ts";

export default defineHubTool({
  ...WRITES,
  description: "Mark every open task that is linked to a spec change as done.",
  input: v.object({ spec_change_name: changeName }),
  positional: ["spec_change_name"],
  examples: ["seat-holds"],
  async run({ spec_change_name: name }, context) {
    const { database, member } = context;
    const open = liveTasks(database)
      .where("tasks.project_id", "in", ["", ...(await projectsInView(context)).map(({ id }) => id)])
      .where("tasks.id", "in", linkedTo(database, "spec", name))
      .where("status", "not in", FINISHED)
      .orderBy("number");
    const [projectId, another] = new Set((await open.execute()).map((task) => task.project_id));
    if (another) throw new Refusal("ambiguous_project", "Several projects have such tasks. Name one as `project`.");
    const [resolved, skipped]: [string[], string[]] = [[], []];
    if (projectId) {
      const board = await editBoard(context, (await context.project(projectId)).id);
      const isOthers = (task: Task) => task.human || (isClaimed(task, board.time) && task.claimed_by !== member.id);
      for (const task of await open.where("tasks.project_id", "=", projectId).execute()) {
        const stays = member.kind === "agent" && isOthers(task);
        (stays ? skipped : resolved).push(task.id);
        if (!stays) await moveTask(board, task, columnWith(board.columns, "done"));
      }
    }
    const left = skipped.length > 0 ? ` Left for a person, or claimed: ${skipped.join(", ")}.` : "";
    return { status: "ok", resolved, skipped, assessment: `Resolved ${resolved.join(", ") || "no task"}.${left}` };
  },
  text: assessmentText,
});
