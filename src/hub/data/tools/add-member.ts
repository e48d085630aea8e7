import * as v from "valibot";
import { described, text } from "../../../core/tools/arguments.ts";
import { ADMIN_TOOL } from "../admin-tool.ts";
import { enrol, enrolmentOf, NEW_MEMBER, reachOf } from "../enrol.ts";
import { defineHubTool } from "../hub-tool.ts";

export default defineHubTool({
  ...ADMIN_TOOL,
  description: "Add a person or an agent to the hub.",
  input: v.object({ ...NEW_MEMBER, projects: v.optional(described(v.array(text(100)), "To join, by name or id"), []) }),
  positional: ["email"],
  examples: ["qa@agents.example --name QA --agent qa --project shop"],
  async run(input, context) {
    const projects = [...input.projects, ...(context.namedProject ? [context.namedProject] : [])];
    const member = await enrol(context.team, context.actor, input, projects);
    context.target = await enrolmentOf(context.database, member);
    return { status: "ok", member, assessment: `Added ${member.email}. ${await reachOf(context.database, member)}` };
  },
});
