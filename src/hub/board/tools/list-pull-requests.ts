import * as v from "valibot";
import { defineHubTool } from "../../data/hub-tool.ts";
import { READS } from "../arguments.ts";
import { pullRequestText, pullRequestView } from "../pull-requests.ts";
import { liveTasks } from "../tasks.ts";
import { FINISHED } from "../workflow.ts";

const MAX_LISTED = 1000;

export default defineHubTool({
  ...READS,
  supervisorOnly: true,
  description: "List the pull requests that unfinished tasks wait for.",
  input: v.object({}),
  examples: [""],
  async run(_input, context) {
    const { database } = context;
    const unfinished = liveTasks(database)
      .where("tasks.project_id", "=", (await context.project()).id)
      .where("status", "not in", FINISHED);
    const rows = await database
      .selectFrom("pull_requests")
      .selectAll()
      .where("task_id", "in", unfinished.clearSelect().select("tasks.id"))
      .where("settled", "=", 0)
      .where(({ not, exists, selectFrom }) => {
        const others = selectFrom("pull_requests as newer").select("newer.id");
        const own = others.whereRef("newer.task_id", "=", "pull_requests.task_id");
        return not(exists(own.whereRef("newer.id", ">", "pull_requests.id")));
      })
      .orderBy("id", "desc")
      .limit(MAX_LISTED)
      .execute();
    return { pull_requests: rows.map((row) => ({ task_id: row.task_id, ...pullRequestView(row) })) };
  },
  text: ({ pull_requests: all }) =>
    all.map((one) => `- ${one.task_id} ${pullRequestText(one)}`).join("\n") || "No task waits for a pull request.",
});
