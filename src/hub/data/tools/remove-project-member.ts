import * as v from "valibot";
import { quoteLine } from "../../../core/tools/quote.ts";
import { ADMIN_TOOL, MEMBER_ARGUMENT } from "../admin-tool.ts";
import { leaveProject } from "../enrol.ts";
import { defineHubTool } from "../hub-tool.ts";
import { requireMember } from "../members.ts";

export default defineHubTool({
  ...ADMIN_TOOL,
  description: "Take a member out of a project. What they wrote stays.",
  input: v.object({ member: MEMBER_ARGUMENT }),
  positional: ["member"],
  examples: ["someone@example.com --project shop"],
  async run(input, context) {
    const { database } = context;
    const [project, member] = [await context.project(), await requireMember(database, input.member)];
    await leaveProject(database, member.id, project.id);
    context.target = member.email;
    await context.publish({ type: "member.changed", scope: "every" });
    const note = member.role === "admin" ? " As an admin they still see it." : "";
    return { status: "ok", assessment: `${member.email} is out of ${quoteLine(project.name)}.${note}` };
  },
});
