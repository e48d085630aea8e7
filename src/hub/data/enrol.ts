import * as v from "valibot";
import { described, filledText, text } from "../../core/tools/arguments.ts";
import { quoteLine } from "../../core/tools/quote.ts";
import type { TeamDatabase } from "./database/team-database.ts";
import { addMember, type NewMember } from "./members.ts";
import { findProjects, joinProject, requireProject, type Viewpoint } from "./projects.ts";
import { ROLES } from "./roles.ts";
import type { Member } from "./tables/team.ts";
import type { Team } from "./team.ts";

export const NEW_MEMBER = {
  email: described(filledText(254), "Unique on this hub. An agent's is never mailed"),
  name: filledText(100),
  role: v.optional(v.picklist(ROLES), "member"),
  agent: v.optional(described(text(40), "Makes it an agent with this function, such as dev, qa or pm")),
  description: v.optional(described(text(10_000), "What an agent is told about itself")),
};

/** Adds a member and puts them in these projects, all or nothing. */
export function enrol(
  { database, events }: Team,
  by: Viewpoint,
  given: NewMember,
  projects: string[],
): Promise<Member> {
  return database.atomically(async () => {
    const member = await addMember(database, given);
    for (const project of projects)
      await joinProject(database, member.id, (await requireProject(database, by, project)).id);
    await events.publish({ type: "member.changed", scope: "every" });
    return member;
  });
}

export async function leaveProject(database: TeamDatabase, memberId: string, projectId: string): Promise<void> {
  await database
    .deleteFrom("memberships")
    .where("member_id", "=", memberId)
    .where("project_id", "=", projectId)
    .execute();
}

/** Said after adding someone, since a call from a linked folder names that project unasked. */
export async function reachOf(database: TeamDatabase, member: Member): Promise<string> {
  if (member.role === "admin") return "As an admin they see every project.";
  const names = (await findProjects(database, { member })).map(({ name }) => quoteLine(name));
  return names.length > 0
    ? `They are in ${names.join(", ")}.`
    : `They are in no project yet: \`precedent add-project-member ${member.email} --project <name>\`.`;
}

/** For the audit log: who was given which role and projects. */
export async function enrolmentOf(database: TeamDatabase, member: Member): Promise<string> {
  const role = member.function ? `${member.function} agent and ${member.role}` : member.role;
  if (member.role === "admin") return `${member.email} as admin`;
  const names = (await findProjects(database, { member })).map(({ name }) => name);
  return `${member.email} as ${role}, in ${names.join(", ") || "no project"}`;
}
