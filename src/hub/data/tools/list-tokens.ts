import * as v from "valibot";
import { described, flag, text } from "../../../core/tools/arguments.ts";
import { quoteLine } from "../../../core/tools/quote.ts";
import { defineHubTool } from "../hub-tool.ts";
import { holderOf, OWN_TOKENS } from "../token-arguments.ts";

export default defineHubTool({
  ...OWN_TOKENS,
  description: "List your tokens or, as an admin, another member's.",
  input: v.object({
    member: v.optional(described(text(254), "By email or id")),
    include_ended: flag("Revoked and expired ones too"),
  }),
  examples: ["", "--member dev@agents.example"],
  effect: "read",
  async run({ member, include_ended: withEnded }, context) {
    const rows = await context.database
      .selectFrom("tokens")
      .select(["id", "name", "scopes", "read_only", "project_id", "created_at", "expires_at", "revoked_at", "used_at"])
      .where("member_id", "=", (await holderOf(context, member)).id)
      .orderBy("id", "desc")
      .execute();
    const tokens = rows.map((row) => ({
      ...row,
      scopes: row.scopes.split(","),
      read_only: row.read_only === 1,
      state: row.revoked_at ? "revoked" : row.expires_at && row.expires_at <= context.cause.time ? "expired" : "active",
    }));
    return { tokens: tokens.filter(({ state }) => withEnded || state === "active") };
  },
  text: ({ tokens }) =>
    tokens
      .map(({ id, name, scopes, read_only, state, expires_at, used_at }) => {
        const marks = [
          state,
          scopes.join(" "),
          read_only && "read-only",
          expires_at && `until ${expires_at.slice(0, 10)}`,
        ];
        return `- ${id} ${quoteLine(name)} [${marks.filter(Boolean).join(", ")}] last used ${used_at?.slice(0, 10) ?? "never"}`;
      })
      .join("\n") || "No tokens.",
});
