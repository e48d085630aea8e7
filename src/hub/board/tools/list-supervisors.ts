import * as v from "valibot";
import { quoteLine } from "../../../core/tools/quote.ts";
import { defineHubTool } from "../../data/hub-tool.ts";
import { READS } from "../arguments.ts";
import { membersOf } from "../assignees.ts";
import { projectsInView } from "../filters.ts";
import { supervisorsOf } from "../supervisors.ts";

export default defineHubTool({
  ...READS,
  description: "Show for each agent whether a supervisor is running.",
  input: v.object({}),
  examples: [""],
  async run(_input, context) {
    const { database } = context;
    const projectIds = (await projectsInView(context)).map(({ id }) => id);
    const supervisors = await supervisorsOf(database, projectIds);
    const members = (await Promise.all(projectIds.map((id) => membersOf(database, id)))).flat();
    const agents = new Map(members.filter(({ kind }) => kind === "agent").map((agent) => [agent.id, agent]));
    return {
      agents: [...agents.values()].map(({ id, name, email, function: job }) => {
        const own = supervisors.filter(({ member_id: owner }) => owner === id);
        const running = own.filter(({ alive }) => alive);
        const state = running.length > 0 ? "alive" : own.length > 0 ? "stopped" : "never_ran";
        return { id, name, email, function: job, state, seen_at: own[0]?.seen_at, supervisors: running };
      }),
    };
  },
  text: ({ agents }) =>
    agents
      .map(({ name, function: job, state, seen_at: seen }) => {
        const since = state === "stopped" ? `, last seen ${seen?.slice(0, 16)}` : "";
        return `- ${quoteLine(name)} [${job} agent, ${state.replace("_", " ")}${since}]`;
      })
      .join("\n") || "There are no agents.",
});
