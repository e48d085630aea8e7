import { labelOf, numberIn } from "../../record/decisions/decision.ts";
import type { HubContext } from "../data/hub-context.ts";
import { noteLinks } from "./links.ts";
import { runOfCaller } from "./runs.ts";

/** If a run's model made this write to the record, and it proposed a decision, lists that on the run's task. */
export async function noteProposal(context: HubContext, result: object): Promise<void> {
  const number = "decision_id" in result ? numberIn(String(result.decision_id)) : undefined;
  if (number === undefined) return;
  const run = await runOfCaller(context);
  if (!run) return;
  await noteLinks(context.database, run.task_id, "proposed", [labelOf(number)]);
  const projectId = context.usedProject?.id;
  await context.publish({ type: "task.updated", scope: "board", projectId, data: { task: run.task_id } });
}
