import * as v from "valibot";
import { Refusal } from "../../../lib/errors.ts";
import { defineHubTool } from "../../data/hub-tool.ts";
import { CLAIM, TASK, WRITES } from "../arguments.ts";
import { assessmentText, changed } from "../changed.ts";
import { endClaim } from "../claims.ts";
import { checkIsSupervisor, editTask } from "../editing.ts";
import { openRunOf } from "../runs.ts";
import { addEntry, saveTask } from "../tasks.ts";

export default defineHubTool({
  ...WRITES,
  description: "End your claim on a task. A person may end anyone's, which stops its run and sets the task aside.",
  input: v.object({ task_id: TASK, claim_id: CLAIM }),
  positional: ["task_id"],
  examples: ["APP-12"],
  async run({ task_id: key, claim_id: claimId }, context) {
    const { board, task } = await editTask(context, key, claimId);
    const run = await openRunOf(board.database, task);
    if (run && context.member.kind === "agent") {
      checkIsSupervisor(board);
      if (!claimId) throw new Refusal("task_claimed", `${task.id} has a run. Pass its claim_id to end it.`);
    }
    if (task.claim_id) await endClaim(board, task, "cancelled");
    // Otherwise the agent would start again at once.
    if (run && context.member.kind === "person") {
      await addEntry(board, task, "edit", "stopped its run");
      await saveTask(board, task, "task.set_aside", { set_aside: "A person stopped its run." });
    }
    return changed({ board, task }, "Released");
  },
  text: assessmentText,
});
