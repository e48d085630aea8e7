import * as v from "valibot";
import { described, text } from "../../../core/tools/arguments.ts";
import { forbidden, SCOPES } from "../access.ts";
import { defineHubTool } from "../hub-tool.ts";
import { requireProject } from "../projects.ts";
import { holderOf, NEW_TOKEN, OWN_TOKENS, tokenOptionsOf } from "../token-arguments.ts";
import { issueToken } from "../tokens.ts";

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
    const beyond = options.scopes.find((scope) => !actor.scopes.includes(scope));
    if (beyond) throw forbidden(`Your own credential does not open ${beyond}, so it cannot issue one that does.`);
    const [expiresAt] = [options.expiresAt, actor.expiresAt].filter(Boolean).sort();
    const project = input.only_project
      ? await requireProject(database, { member: holder }, input.only_project)
      : undefined;
    const issued = await issueToken(database, holder, { ...options, expiresAt, projectId: project?.id });
    context.target = `${issued.id} for ${holder.email}`;
    return { status: "ok", ...issued, member: holder.email, scopes: options.scopes, expires_at: expiresAt };
  },
  text: ({ token }) => token,
});
