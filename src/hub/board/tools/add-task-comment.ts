import * as v from "valibot";
import { described, operationId, text } from "../../../core/tools/arguments.ts";
import { Refusal } from "../../../lib/errors.ts";
import { defineHubTool } from "../../data/hub-tool.ts";
import { MAX_TEXT, TASK, WRITES } from "../arguments.ts";
import { assessmentText } from "../changed.ts";
import { addComment } from "../comments.ts";
import { annotateTask } from "../editing.ts";

export default defineHubTool({
  ...WRITES,
  description:
    "Comment on a task. An agent that has commented is not given it again until it changes or a person replies.",
  input: v.object({ task_id: TASK, body: described(text(MAX_TEXT), "Markdown"), operation_id: operationId }),
  positional: ["task_id", "body"],
  examples: ['APP-12 "Use the existing queue"'],
  async run({ task_id: key, body }, context) {
    if (!body.trim()) throw new Refusal("empty_comment", "body is blank.");
    const { board, task } = await annotateTask(context, key);
    const id = await addComment(board, task, body);
    const comment = { id, task_id: task.id, author: context.member.name, body, created_at: board.time };
    return { status: "ok", comment, assessment: `Commented on ${task.id}.` };
  },
  text: assessmentText,
});
