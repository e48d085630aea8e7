import * as v from "valibot";
import { described, text } from "../../../core/tools/arguments.ts";
import { labelOf, requireNumber } from "../../../record/decisions/decision.ts";
import { requireDecision } from "../../../record/decisions/decisions.ts";
import { DECISIONS } from "../../../record/decisions/kind.ts";
import { defineHubTool } from "../../data/hub-tool.ts";
import { REMOVE, TASK, WRITES } from "../arguments.ts";
import { assessmentText, changed } from "../changed.ts";
import { annotateTask } from "../editing.ts";
import { changeLinks } from "../links.ts";
import { requireTask } from "../tasks.ts";

export default defineHubTool({
  ...WRITES,
  description: "Link a task to a decision that governs it.",
  input: v.object({ task_id: TASK, decision: described(text(200), "Such as D12"), remove: REMOVE }),
  positional: ["task_id", "decision"],
  examples: ["APP-12 D7"],
  async run({ task_id: key, decision, remove }, context) {
    const project = await context.project((await requireTask(context, key)).project_id);
    if (!remove) requireDecision(await context.record(project).collection(DECISIONS), decision);
    const { board, task } = await annotateTask(context, key);
    await changeLinks(board, task, "decision", [labelOf(requireNumber(decision))], remove);
    return changed({ board, task }, remove ? "Unlinked" : "Linked");
  },
  text: assessmentText,
});
