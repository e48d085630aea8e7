import * as v from "valibot";
import { quoteLine } from "../../../core/tools/quote.ts";
import { ADMIN_TOOL, MEMBER_ARGUMENT } from "../admin-tool.ts";
import { defineHubTool } from "../hub-tool.ts";
import { requireMember } from "../members.ts";
import { joinProject } from "../projects.ts";

export default defineHubTool({
  ...ADMIN_TOOL,
  description: "Let a member into a project.",
  input: v.object({ member: MEMBER_ARGUMENT }),
  positional: ["member"],
  examples: ["someone@example.com --project shop"],
  async run(input, context) {
    const [project, member] = [await context.project(), await requireMember(context.database, input.member)];
    await joinProject(context.database, member.id, project.id);
    context.target = member.email;
    await context.publish({ type: "member.changed", scope: "every", projectId: project.id });
    return { status: "ok", assessment: `${member.email} is in ${quoteLine(project.name)}.` };
  },
});
