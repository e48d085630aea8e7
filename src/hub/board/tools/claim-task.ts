import * as v from "valibot";
import { Refusal } from "../../../lib/errors.ts";
import { forbidden } from "../../data/access.ts";
import { defineHubTool } from "../../data/hub-tool.ts";
import { seconds, TASK, WRITES } from "../arguments.ts";
import { makeClaimable, takeClaim } from "../claims.ts";
import { annotateTask } from "../editing.ts";
import { obstacleTo } from "../pickup.ts";
import { viewOf } from "../view.ts";

export default defineHubTool({
  ...WRITES,
  description: "Claim a task, so that no agent takes or changes it until you release it or the claim expires.",
  input: v.object({ task_id: TASK, ttl_seconds: seconds(1800) }),
  positional: ["task_id"],
  examples: ["APP-12"],
  async run({ task_id: key, ttl_seconds: ttl }, context) {
    const { team, member } = context;
    const { board, task } = await annotateTask(context, key);
    if (board.runId) throw forbidden("A run holds its own task already, and can claim no other.");
    await makeClaimable(board, task);
    if (member.kind === "agent") {
      const view = await viewOf(team, task);
      const isOthers = view.assignees.length > 0 && !view.assignees.some(({ id }) => id === member.id);
      const reason = obstacleTo(view)?.reason ?? (isOthers && "It is assigned to someone else.");
      if (reason) throw new Refusal("not_ready", `${task.id} cannot be claimed. ${reason}`);
    }
    const claim = await takeClaim(board, task, ttl);
    return { status: "ok", claim, task: await viewOf(team, task) };
  },
  text: ({ task, claim }) => `${task.id} is yours until ${claim.expires_at}. Its claim_id is ${claim.id}.`,
});
