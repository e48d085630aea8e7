import * as v from "valibot";
import { described } from "../../../core/tools/arguments.ts";
import { SCOPES } from "../../../hub/data/access.ts";
import { audit, tokenTarget } from "../../../hub/data/audit.ts";
import { requireMember } from "../../../hub/data/members.ts";
import { requireProject } from "../../../hub/data/projects.ts";
import { NEW_TOKEN, tokenOptionsOf } from "../../../hub/data/token-arguments.ts";
import { issueToken } from "../../../hub/data/tokens.ts";
import { defineCommand } from "../command.ts";

export default defineCommand({
  description: "Issue a token for a member, from the hub's own machine. It is printed alone, and only this once.",
  input: v.object({
    email: described(v.string(), "The member's"),
    scope: described(v.array(v.string()), `What it opens, separated by commas: ${SCOPES.join(", ")}`),
    ...NEW_TOKEN,
    project: v.optional(described(v.string(), "Limit it to this project")),
  }),
  positional: ["email"],
  examples: ["you@example.com --scope record,board", "ci@agents.example --scope record --read-only --days 90"],
  async run(input, { home }) {
    const options = tokenOptionsOf(input);
    (await import("../../../hub/data/database/open.ts")).checkHubExists(home);
    const { withTeam } = await import("../../../hub/data/team.ts");
    const issued = await withTeam(home, ({ database }) =>
      database.atomically(async () => {
        const member = await requireMember(database, input.email);
        const project = input.project ? await requireProject(database, { member }, input.project) : undefined;
        const { id, token } = await issueToken(database, member, { ...options, projectId: project?.id });
        await audit(database, { action: "create_token", target: tokenTarget({ ...options, id }, member) });
        return { id, token };
      }),
    );
    return { text: issued.token, json: issued };
  },
});
