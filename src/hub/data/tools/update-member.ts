import * as v from "valibot";
import { described, filledText, flag, text } from "../../../core/tools/arguments.ts";
import { ADMIN_TOOL, MEMBER_ARGUMENT } from "../admin-tool.ts";
import { leaveProject, NEW_MEMBER } from "../enrol.ts";
import { defineHubTool } from "../hub-tool.ts";
import { changeMember } from "../members.ts";
import { joinProject, requireProject } from "../projects.ts";
import { ROLES } from "../roles.ts";

export default defineHubTool({
  ...ADMIN_TOOL,
  description: "Change a member's name, role or projects, or disable them, which ends their access at once.",
  input: v.object({
    member: MEMBER_ARGUMENT,
    name: v.optional(filledText(100)),
    role: v.optional(v.picklist(ROLES)),
    function: v.optional(described(text(40), "An agent's, such as dev, qa or pm")),
    description: NEW_MEMBER.description,
    join: v.optional(described(v.array(text(100)), "Projects to let them into, by name or id"), []),
    leave: v.optional(described(v.array(text(100)), "Projects to take them out of"), []),
    disabled: flag("False, or --no-disabled, lets them in again"),
  }),
  positional: ["member"],
  examples: ["someone@example.com --role viewer", "someone@example.com --disabled"],
  async run({ member: reference, name, role, function: job, description, disabled, join, leave }, context) {
    const { database, actor } = context;
    const member = await changeMember(database, reference, {
      name: name?.trim(),
      role,
      function: job?.trim().toLowerCase(),
      description,
      disabled_at: disabled === undefined ? undefined : disabled ? context.cause.time : null,
    });
    const moves: string[] = [];
    for (const [named, change, word] of [
      [join, joinProject, "joins"],
      [leave, leaveProject, "leaves"],
    ] as const) {
      for (const one of named) {
        const project = await requireProject(database, actor, one);
        await change(database, member.id, project.id);
        moves.push(`${word} ${project.name}`);
      }
    }
    const standing = member.disabled_at ? "disabled" : member.role;
    context.target = [`${member.email}, now ${standing}`, ...moves].join(", ");
    await context.publish({ type: "member.changed", scope: "every" });
    return { status: "ok", member, assessment: `Updated ${member.email} (${standing}).` };
  },
});
