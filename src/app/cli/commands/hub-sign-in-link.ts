import * as v from "valibot";
import { described, flag } from "../../../core/tools/arguments.ts";
import { audit } from "../../../hub/data/audit.ts";
import { requireMember } from "../../../hub/data/members.ts";
import { issueLink, issueResetLink } from "../../../hub/data/sign-in/links.ts";
import { defineCommand } from "../command.ts";

export default defineCommand({
  description: "Print a one-time link that signs a person in, from the hub's own machine.",
  input: v.object({
    email: described(v.string(), "The member's"),
    reset: flag("The link has them choose a password"),
  }),
  positional: ["email"],
  takesNoProject: true,
  examples: ["you@example.com", "you@example.com --reset"],
  async run({ email, reset }, { home }) {
    (await import("../../../hub/data/database/open.ts")).checkHubExists(home);
    const { withTeam } = await import("../../../hub/data/team.ts");
    const issued = await withTeam(home, (team) =>
      team.database.atomically(async () => {
        const member = await requireMember(team.database, email);
        await audit(team.database, { action: `create_${reset ? "reset" : "sign_in"}_link`, target: member.email });
        return reset ? issueResetLink(team, member) : issueLink(team, "sign-in", member);
      }),
    );
    return { text: issued.link, json: issued };
  },
});
