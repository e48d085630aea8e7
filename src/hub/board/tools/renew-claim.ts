import * as v from "valibot";
import { text } from "../../../core/tools/arguments.ts";
import { defineHubTool } from "../../data/hub-tool.ts";
import { seconds, TASK, WRITES } from "../arguments.ts";
import { checkHolds, secondsAfter } from "../claims.ts";
import { checkIsSupervisor, lockTask } from "../editing.ts";
import { openRunOf } from "../runs.ts";
import { noteRunUsage, USAGE } from "../usage.ts";

export default defineHubTool({
  ...WRITES,
  routine: true,
  description: "Extend a claim that has not expired. A run's token is extended with it, and its usage so far is kept.",
  input: v.object({ task_id: TASK, claim_id: text(40), ttl_seconds: seconds(1800), ...USAGE }),
  positional: ["task_id", "claim_id"],
  examples: ["APP-12 01JH8Z3V5T9QW2K4M6N7P8R0SX"],
  async run(input, context) {
    const { database } = context;
    const { board, task } = await lockTask(context, input.task_id);
    checkHolds(board, task, input.claim_id);
    const until = secondsAfter(board.time, input.ttl_seconds);
    await database.updateTable("tasks").set({ claim_expires_at: until }).where("id", "=", task.id).execute();
    const run = await openRunOf(database, task);
    if (run) {
      checkIsSupervisor(board);
      await database.updateTable("tokens").set({ expires_at: until }).where("id", "=", run.token_id).execute();
      await noteRunUsage(database, run.id, input);
    }
    return { status: "ok", claim: { id: input.claim_id, expires_at: until } };
  },
  text: ({ claim }) => `The claim lasts until ${claim.expires_at}.`,
});
