import * as v from "valibot";
import { described, text } from "../../../core/tools/arguments.ts";
import { forbidden, SCOPES } from "../access.ts";
import { tokenTarget } from "../audit.ts";
import { defineHubTool } from "../hub-tool.ts";
import { requireProject } from "../projects.ts";
import { holderOf, issueWithin, NEW_TOKEN, OWN_TOKENS, tokenOptionsOf } from "../token-arguments.ts";

export default defineHubTool({
  ...OWN_TOKENS,
  description: "Issue a token for yourself or, as an admin, for an agent. It is shown only this once.",
  input: v.object({
    scope: described(v.array(text(100)), `What it opens: ${SCOPES.join(", ")}`),
    member: v.optional(described(text(254), "An agent, by email or id")),
    ...NEW_TOKEN,
    only_project: v.optional(described(text(100), "Limit it to this project")),
  }),
  examples: ["--scope record --name laptop", "--member dev@agents.example --scope record,board"],
  effect: "write",
  givesSecret: true,
  async run(input, context) {
    const { database, actor } = context;
    const options = tokenOptionsOf(input);
    const holder = await holderOf(context, input.member);
    // It would let an admin write in their name and read their personal memories.
    if (holder.id !== actor.member.id && holder.kind === "person") throw forbidden("A person issues their own tokens.");
    const project = input.only_project
      ? await requireProject(database, { member: holder }, input.only_project)
      : undefined;
    const issued = await issueWithin(context, holder, { ...options, projectId: project?.id });
    context.target = `${tokenTarget({ ...options, ...issued }, holder)}, for ${options.scopes.join(", ")}${project ? ` in ${project.name}` : ""}`;
    return { status: "ok", ...issued, member: holder.email, scopes: options.scopes };
  },
  text: ({ token }) => token,
});
