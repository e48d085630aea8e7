import * as v from "valibot";
import { described, filledText, flag, text } from "../../../core/tools/arguments.ts";
import { ADMIN_TOOL, MEMBER_ARGUMENT } from "../admin-tool.ts";
import { NEW_MEMBER } from "../enrol.ts";
import { defineHubTool } from "../hub-tool.ts";
import { changeMember } from "../members.ts";
import { ROLES } from "../roles.ts";

export default defineHubTool({
  ...ADMIN_TOOL,
  description: "Change a member's name or role, or disable them, which ends their access at once.",
  input: v.object({
    member: MEMBER_ARGUMENT,
    name: v.optional(filledText(100)),
    role: v.optional(v.picklist(ROLES)),
    function: v.optional(described(text(40), "An agent's, such as dev, qa or pm")),
    description: NEW_MEMBER.description,
    disabled: flag("False, or --no-disabled, lets them in again"),
  }),
  positional: ["member"],
  examples: ["someone@example.com --role viewer", "someone@example.com --disabled"],
  async run({ member: reference, name, role, function: job, description, disabled }, context) {
    const member = await changeMember(context.database, reference, {
      name: name?.trim(),
      role,
      function: job?.trim().toLowerCase(),
      description,
      disabled_at: disabled === undefined ? undefined : disabled ? context.cause.time : null,
    });
    const standing = member.disabled_at ? "disabled" : member.role;
    context.target = `${member.email}, now ${standing}`;
    await context.publish({ type: "member.changed", scope: "every" });
    return { status: "ok", member, assessment: `Updated ${member.email} (${standing}).` };
  },
});
