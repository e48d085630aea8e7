import * as v from "valibot";
import { described, filledText, flag, text } from "../../../core/tools/arguments.ts";
import { ADMIN_TOOL, MEMBER_ARGUMENT } from "../admin-tool.ts";
import { renaming } from "../audit.ts";
import { leaveProject, NEW_MEMBER } from "../enrol.ts";
import { defineHubTool } from "../hub-tool.ts";
import { changeMember, requireMember } from "../members.ts";
import { joinProject, requireProject } from "../projects.ts";
import { ROLES } from "../roles.ts";

export default defineHubTool({
  ...ADMIN_TOOL,
  description: "Change a member's name, role or projects, or disable them, which ends their access at once.",
  input: v.object({
    member: MEMBER_ARGUMENT,
    email: v.optional(
      described(filledText(254), "Corrects it until they first sign in, and ends their invitation's link"),
    ),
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
  async run({ member: reference, email, name, role, function: job, description, disabled, join, leave }, context) {
    const { database, actor } = context;
    const before = await requireMember(database, reference);
    const member = await changeMember(database, before.id, {
      email,
      name: name?.trim(),
      role,
      function: job?.trim().toLowerCase(),
      description,
      disabled_at: disabled === undefined ? undefined : disabled ? context.cause.time : null,
    });
    const changes: string[] = [];
    if (member.role !== before.role) changes.push(`was ${before.role}`);
    if (member.function !== before.function) changes.push(`function from ${before.function} to ${member.function}`);
    if (member.email !== before.email) changes.push(`address was ${before.email}`);
    if (member.name !== before.name) changes.push(renaming(before.name, member.name));
    for (const [named, change, word] of [
      [join, joinProject, "joins"],
      [leave, leaveProject, "leaves"],
    ] as const) {
      for (const one of named) {
        const project = await requireProject(database, actor, one);
        await change(database, member.id, project.id);
        changes.push(`${word} ${project.name}`);
      }
    }
    const standing = member.disabled_at ? "disabled" : member.role;
    context.target = [`${member.email}, now ${standing}`, ...changes].join(", ");
    await context.publish({ type: "member.changed", scope: "every" });
    const needsLink = member.email !== before.email && member.kind === "person";
    const next = needsLink ? ` For a new invitation: \`precedent create-reset-link ${member.email}\`.` : "";
    return { status: "ok", member, assessment: `Updated ${member.email} (${standing}).${next}` };
  },
});
