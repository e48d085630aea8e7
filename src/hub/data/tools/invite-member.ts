import * as v from "valibot";
import { described, text } from "../../../core/tools/arguments.ts";
import { ADMIN_TOOL } from "../admin-tool.ts";
import { enrol, enrolmentOf, NEW_MEMBER, reachOf } from "../enrol.ts";
import { defineHubTool } from "../hub-tool.ts";
import { issueLink } from "../sign-in/links.ts";

export default defineHubTool({
  ...ADMIN_TOOL,
  description: "Add a person to the hub, and get a link on which they set up their sign-in. The hub sends no mail.",
  input: v.object({
    email: NEW_MEMBER.email,
    name: NEW_MEMBER.name,
    role: NEW_MEMBER.role,
    projects: v.optional(described(v.array(text(100)), "A project to join, by name or id"), []),
  }),
  positional: ["email"],
  examples: ['colleague@example.com --name "Their Name" --project shop'],
  givesSecret: true,
  async run({ projects, ...person }, context) {
    const member = await enrol(context.team, context.actor, person, [
      ...projects,
      ...(context.namedProject ? [context.namedProject] : []),
    ]);
    context.target = await enrolmentOf(context.database, member);
    const assessment = `Invited ${member.email}. ${await reachOf(context.database, member)}`;
    return { status: "ok", member, assessment, ...(await issueLink(context.team, "invitation", member)) };
  },
  text: ({ assessment, link }) => `${assessment}\nSend them this link. It works once, within a week:\n${link}`,
});
