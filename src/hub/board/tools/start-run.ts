import * as v from "valibot";
import { described, flag, text } from "../../../core/tools/arguments.ts";
import { Refusal } from "../../../lib/errors.ts";
import { defineHubTool } from "../../data/hub-tool.ts";
import { issueToken } from "../../data/tokens.ts";
import { allowanceFor, BUDGET } from "../allowance.ts";
import { seconds, TASK, WRITES } from "../arguments.ts";
import { announce } from "../board.ts";
import { checkHolds, makeClaimable, takeClaim } from "../claims.ts";
import { detailOf } from "../detail.ts";
import { annotateTask, checkIsSupervisor } from "../editing.ts";
import { obstacleFor } from "../pickup.ts";
import { openRunOf } from "../runs.ts";
import { nextId } from "../tasks.ts";
import { NO_USAGE, spentToday } from "../usage.ts";

export default defineHubTool({
  ...WRITES,
  supervisorOnly: true,
  givesSecret: true,
  description: "For a supervisor: claim a task of your queue, start a run on it, and get a token for the model.",
  input: v.object({
    task_id: TASK,
    claim_id: v.optional(described(text(40), "A claim that you hold already")),
    ttl_seconds: seconds(60),
    host: v.optional(text(100)),
    model: v.optional(text(100)),
    board_only: flag("It cannot commit, so a comment counts as progress"),
    budget: v.optional(described(v.object({ run: BUDGET, day: BUDGET }), "For this run, and for the agent's day")),
  }),
  examples: ["--task-id APP-12 --host claude"],
  async run(
    { task_id: key, claim_id: claimId, ttl_seconds: ttl, host, model, board_only: boardOnly, budget },
    context,
  ) {
    const { database, team, member, actor } = context;
    const { board, task } = await annotateTask(context, key);
    checkIsSupervisor(board);
    const allowance = budget && (await allowanceFor(database, member.id, budget));
    if (!claimId) await makeClaimable(board, task);
    else {
      checkHolds(board, task, claimId);
      if (await openRunOf(database, task)) throw new Refusal("task_claimed", `${task.id} has a run already.`);
    }
    const obstacle = await obstacleFor(team, member, task);
    if (obstacle) throw new Refusal("not_ready", `${task.id} is not in your queue. ${obstacle.reason}`);
    const claim = claimId
      ? { id: claimId, expires_at: task.claim_expires_at ?? "" }
      : await takeClaim(board, task, ttl);

    const { id: tokenId, token } = await issueToken(database, member, {
      name: `Run on ${task.id}`,
      scopes: actor.scopes,
      projectId: task.project_id,
      expiresAt: claim.expires_at,
    });
    const shared = { id: nextId(), task_id: task.id, member_id: member.id };
    await database
      .insertInto("runs")
      .values({
        ...shared,
        claim_id: claim.id,
        token_id: tokenId,
        revision: task.revision,
        host,
        board_only: Number(boardOnly ?? false),
        allowed_dollars: allowance?.dollars,
        allowed_tokens: allowance?.tokens,
        outcome: "running",
        started_at: board.time,
      })
      .execute();
    const usage = { ...shared, ...NO_USAGE, project_id: task.project_id, model, time: board.time };
    await database.insertInto("usage").values(usage).execute();
    await announce(board, "run.started", { task: task.id, run: shared.id });
    const spent = await spentToday(database, member.id);
    return {
      status: "ok",
      run_id: shared.id,
      claim,
      token,
      allowance,
      spent_today: spent,
      ...(await detailOf(team, task)),
    };
  },
  text: ({ task, run_id: id, claim }) => `Started run ${id} on ${task.id}, claimed until ${claim.expires_at}.`,
});
