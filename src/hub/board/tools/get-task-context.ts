import * as v from "valibot";
import { described, text } from "../../../core/tools/arguments.ts";
import { isInGit, whereToEdit } from "../../../record/replicas/git-copy/text.ts";
import { forbidden, opens } from "../../data/access.ts";
import { defineHubTool } from "../../data/hub-tool.ts";
import { READS, TASK } from "../arguments.ts";
import { detailOf } from "../detail.ts";
import { requireTask } from "../tasks.ts";

export default defineHubTool({
  ...READS,
  description: "Get the decisions, conventions and memories that bear on a task. Call before you start on it.",
  input: v.object({
    task_id: TASK,
    files: v.optional(described(v.pipe(v.array(text(4096)), v.maxLength(1000)), "Repo paths that it touches")),
  }),
  positional: ["task_id"],
  examples: ["APP-12", "APP-12 --files src/jobs/worker.ts"],
  async run({ task_id: key, files = [] }, context) {
    if (!opens(context.actor, "record")) throw forbidden("This reads the record, which your token does not open.");
    const task = await requireTask(context, key);
    const project = await context.project(task.project_id);
    const { contextFor } = await import("../task-context.ts");
    const found = await contextFor(context.record(project), await detailOf(context.team, task), files);
    const where = project.copy && isInGit(project.copy) ? `\n\n${whereToEdit(project.copy)}` : "";
    return { ...found, content: found.content + where };
  },
  text: ({ content }) => content,
});
