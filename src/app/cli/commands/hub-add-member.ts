import * as v from "valibot";
import { described } from "../../../core/tools/arguments.ts";
import { SCOPES } from "../../../hub/data/access.ts";
import { audit } from "../../../hub/data/audit.ts";
import { enrol, enrolmentOf, NEW_MEMBER } from "../../../hub/data/enrol.ts";
import { defineCommand } from "../command.ts";

export default defineCommand({
  description: "Add a person or an agent to the hub, from the hub's own machine.",
  input: v.object({
    ...NEW_MEMBER,
    project: v.optional(described(v.array(v.string()), "A project to join, by name or id"), []),
  }),
  positional: ["email"],
  examples: [
    'you@example.com --name "Your Name" --role admin',
    "dev@agents.example --name Dev --agent dev --project shop",
  ],
  async run(input, { home }) {
    const { withTeam } = await import("../../../hub/data/team.ts");
    const member = await withTeam(home, (team) =>
      team.database.atomically(async () => {
        const added = await enrol(team, undefined, input, input.project);
        await audit(team.database, { action: "add_member", target: await enrolmentOf(team.database, added) });
        return added;
      }),
    );
    const { email, kind, role } = member;
    const text =
      kind === "agent"
        ? `Added ${email} as an agent. For a token: precedent hub token ${email} --scope record,board,drive`
        : `Added ${email} as ${role}. For a link on which to choose a password: precedent hub sign-in-link ${email} --reset\n` +
          `For a token: precedent hub token ${email} --scope ${SCOPES.join()} (leave out manage if a model will hold it)`;
    return { text, json: member };
  },
});
