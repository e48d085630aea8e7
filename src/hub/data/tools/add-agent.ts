import * as v from "valibot";
import { described, text } from "../../../core/tools/arguments.ts";
import { quoteLine } from "../../../core/tools/quote.ts";
import { ADMIN_TOOL } from "../admin-tool.ts";
import { enrol, enrolmentOf, NEW_MEMBER, reachOf } from "../enrol.ts";
import { defineHubTool } from "../hub-tool.ts";
import { issueWithin } from "../token-arguments.ts";

export default defineHubTool({
  ...ADMIN_TOOL,
  description: "Add an agent to the hub, with a token for its supervisor. The token is shown only this once.",
  input: v.object({
    email: NEW_MEMBER.email,
    name: NEW_MEMBER.name,
    function: v.optional(described(text(40), "Such as dev, qa or pm"), "dev"),
    description: NEW_MEMBER.description,
    projects: v.optional(described(v.array(text(100)), "To join, by name or id"), []),
  }),
  positional: ["email"],
  examples: ["reviewer@agents.example --name Reviewer --function qa --project shop"],
  givesSecret: true,
  async run({ function: agent, projects, ...named }, context) {
    const joined = [...projects, ...(context.namedProject ? [context.namedProject] : [])];
    const member = await enrol(context.team, context.actor, { ...named, agent }, joined);
    const name = "supervisor";
    const { id, token } = await issueWithin(context, member, { name, scopes: ["record", "board", "drive"] });
    context.target = `${await enrolmentOf(context.database, member)}, with the token ${quoteLine(name)} (${id})`;
    const assessment = `Added ${member.email}. ${await reachOf(context.database, member)}`;
    return { status: "ok", member, token, assessment };
  },
  text: ({ assessment, token }) => `${assessment}\nIts token, for \`precedent agent login\`:\n${token}`,
});
