import * as v from "valibot";
import { ADMIN_TOOL, MEMBER_ARGUMENT } from "../admin-tool.ts";
import { defineHubTool } from "../hub-tool.ts";
import { requireMember } from "../members.ts";
import { issueResetLink } from "../sign-in/links.ts";

export default defineHubTool({
  ...ADMIN_TOOL,
  description: "Get a link on which a person chooses a new password. It also replaces a lost or expired invitation.",
  input: v.object({ member: MEMBER_ARGUMENT }),
  positional: ["member"],
  examples: ["colleague@example.com"],
  givesSecret: true,
  async run(input, context) {
    const member = await requireMember(context.database, input.member);
    context.target = member.email;
    return { status: "ok", email: member.email, ...(await issueResetLink(context.team, member)) };
  },
  text: ({ email, link, expires_at }) => `Send ${email} this link. It works once, until ${expires_at}:\n${link}`,
});
