import { Credentials } from "../../core/projects/credentials.ts";
import { quoteLine } from "../../core/tools/quote.ts";
import { taskListText } from "../../hub/board/text.ts";
import { oneLine, plural } from "../../lib/text.ts";
import { ruleText, runsCommands } from "../hosts/driver/allow.ts";
import { budgetText, isSpent, spendText } from "./budget.ts";
import { durationText } from "./duration.ts";
import type { Plan } from "./plan.ts";

export function planText(plan: Plan): string {
  const { agent, project, hub, repositories, executable, rules, worktrees, flags, forge } = plan;
  const tools = rules.length > 0 ? `the hub's tools and ${rules.map(ruleText).join(", ")}` : "the hub's tools only";
  return [
    `${quoteLine(agent.name)} (${oneLine(agent.function ?? "")}) takes tasks of ${quoteLine(project.name)} at ${hub.login.origin}` +
      `${repositories ? `, for the repository ${oneLine(repositories.join(" or "))}` : ""}.`,
    plan.ownRecord &&
      !plan.ownRecord.copy &&
      `This clone has a record of its own, ${quoteLine(plan.ownRecord.name)}. The model's brief and tools have only the hub's.`,
    `It runs ${executable} with ${tools}.`,
    runsCommands(rules) &&
      (flags.sandbox ? "Its shell is in a sandbox." : "Its shell has no sandbox, and can do all that you can."),
    worktrees &&
      `Checkouts go in ${worktrees.root}. Branches ${flags.push ? `are pushed to ${worktrees.branchRemote}` : "stay here"}.`,
    forge && `Pull requests go to ${forge.repository.origin}/${forge.repository.path}.`,
    forge &&
      (new Credentials(plan.home).get(hub.login.origin)
        ? "A merge is reported with your own login to the hub, which finishes its task."
        : "You are not signed in to the hub yourself, so a merged task stays in a human column until a person moves it."),
    `A run may take ${durationText(plan.timeoutMs)} and ${budgetText(plan.runBudget)}; a day, ${budgetText(plan.dayBudget)}.`,
  ]
    .filter(Boolean)
    .join("\n");
}

/** What a supervisor would do now. It claims nothing. */
export async function dryRun(plan: Plan): Promise<{ text: string; json: object }> {
  const { hub, repositories, agent, project, dayBudget, worktrees } = plan;
  await worktrees?.repository.checkReachable(worktrees.branchRemote);
  const { tasks, spent_today: spent } = await hub.call("get_agent_queue", { repositories, limit: 200 });
  const queue =
    tasks.length > 0
      ? `It would take ${plural(tasks.length, "task")}:\n${taskListText({ tasks, more: false })}`
      : "No task is waiting for it. `precedent explain-task <key>` says why one is not.";
  const today = `Spent today: ${spendText(spent)}${isSpent(dayBudget, spent) ? ", so no run starts before midnight UTC" : ""}.`;
  return {
    text: [planText(plan), today, queue].join("\n"),
    json: { agent, project, repositories, spent_today: spent, tasks },
  };
}
