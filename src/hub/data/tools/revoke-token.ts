import * as v from "valibot";
import { described, filledText } from "../../../core/tools/arguments.ts";
import { PrecedentError } from "../../../lib/errors.ts";
import { tokenTarget } from "../audit.ts";
import { defineHubTool } from "../hub-tool.ts";
import { requireMember } from "../members.ts";
import { OWN_TOKENS } from "../token-arguments.ts";
import { revokeToken } from "../tokens.ts";

export default defineHubTool({
  ...OWN_TOKENS,
  description: "Revoke one of your tokens or, as an admin, anyone's. It stops working at once.",
  input: v.object({ id: described(filledText(100), "From list-tokens") }),
  positional: ["id"],
  examples: ["01JGZ8Q4M7N2B5V9X3C6K1T0WD"],
  effect: "delete",
  async run({ id }, context) {
    const { database, member } = context;
    const token = await database
      .selectFrom("tokens")
      .select(["id", "name", "member_id"])
      .where("id", "=", id)
      .executeTakeFirst();
    if (!token || (token.member_id !== member.id && member.role !== "admin"))
      throw new PrecedentError("not_found", "There is no token with this id.");
    await revokeToken(database, id);
    context.target = tokenTarget(token, await requireMember(database, token.member_id));
    // Makes the holder's open streams look at their credential again.
    await context.publish({ type: "token.revoked", scope: "manage", memberId: token.member_id });
    return { status: "ok" };
  },
  text: () => "Revoked.",
});
