import * as v from "valibot";
import { quoteLine } from "../../../core/tools/quote.ts";
import { defineHubTool } from "../hub-tool.ts";

export default defineHubTool({
  description: "Show who the hub takes you for, and what your credential opens.",
  input: v.object({}),
  examples: [""],
  effect: "read",
  permission: "member:read",
  scope: "every",
  async run(_input, { actor }) {
    const { member, scopes, readOnly, projectId, expiresAt } = actor;
    return { member, scopes, read_only: readOnly, limited_to_project: projectId, expires_at: expiresAt };
  },
  text: ({ member, scopes, read_only: readOnly }) =>
    `${quoteLine(member.name)} <${member.email}>, ${member.kind === "agent" ? `${member.function} agent` : member.role}. ` +
    `Scopes: ${scopes.join(", ")}${readOnly ? " (read-only)" : ""}.`,
});
