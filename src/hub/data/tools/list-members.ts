import * as v from "valibot";
import { flag } from "../../../core/tools/arguments.ts";
import { quoteLine } from "../../../core/tools/quote.ts";
import { defineHubTool } from "../hub-tool.ts";
import { visibleProjectIds } from "../projects.ts";
import { arrivedMemberIds } from "../sign-in/accounts.ts";

export default defineHubTool({
  description: "List the people and agents that you share a project with, or those of `project`. An admin sees all.",
  input: v.object({ include_disabled: flag("Disabled members too") }),
  examples: ["", "--project shop"],
  effect: "read",
  permission: "member:read",
  scope: "every",
  async run({ include_disabled: withDisabled }, context) {
    const { database, actor } = context;
    const only = context.namedProject === undefined ? undefined : await context.project();
    const memberships = await database
      .selectFrom("memberships")
      .innerJoin("projects as joined", "joined.id", "project_id")
      .select(["member_id", "joined.id", "joined.name"])
      .where("project_id", "in", only ? [only.id] : visibleProjectIds(database, actor))
      .orderBy("joined.name_key")
      .execute();
    const projectsOf = new Map<string, { id: string; name: string }[]>();
    for (const { member_id: id, ...project } of memberships)
      projectsOf.set(id, [...(projectsOf.get(id) ?? []), project]);

    const seesAll = actor.member.role === "admin" && !actor.projectId && !only;
    const everyone = await database.selectFrom("members").selectAll().orderBy("email").execute();
    const arrived = await arrivedMemberIds(database);
    const members = everyone
      .filter(({ id, role }) => seesAll || role === "admin" || id === actor.member.id || projectsOf.has(id))
      .filter(({ disabled_at }) => withDisabled || !disabled_at)
      .map((member) => ({
        ...member,
        pending: member.kind === "person" && !arrived.has(member.id),
        projects: projectsOf.get(member.id) ?? [],
      }));
    return { members };
  },
  text: ({ members }) =>
    members
      .map(({ email, name, role, function: job, disabled_at, pending }) => {
        const marks = [
          job && `${job} agent`,
          role,
          disabled_at ? "disabled" : pending && "has not signed in yet",
        ].filter(Boolean);
        return `- ${email} [${marks.join(", ")}] ${quoteLine(name)}`;
      })
      .join("\n"),
});
