import * as v from "valibot";
import { integer } from "../../../core/tools/arguments.ts";
import { defineHubTool } from "../../data/hub-tool.ts";
import { READS, REPOSITORIES } from "../arguments.ts";
import { queueOf } from "../pickup.ts";
import { taskListText } from "../text.ts";
import { spentToday } from "../usage.ts";

export default defineHubTool({
  ...READS,
  description: "List the tasks that you should take now, the most urgent first.",
  input: v.object({ repositories: REPOSITORIES, limit: v.optional(integer(1, 200), 20) }),
  examples: ["", "--repositories shop-api"],
  async run(input, context) {
    const { team, member } = context;
    const tasks = await queueOf(team, member, (await context.project()).id, input);
    return { tasks, spent_today: await spentToday(team.database, member.id) };
  },
  text: ({ tasks }) => taskListText({ tasks, more: false }),
});
