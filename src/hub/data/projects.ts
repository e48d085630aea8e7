import type { SelectQueryBuilder } from "kysely";
import { PrecedentError } from "../../lib/errors.ts";
import type { GitCopy } from "../../record/replicas/git-copy/protocol.ts";
import type { Actor } from "./access.ts";
import type { TeamDatabase } from "./database/team-database.ts";
import type { Schema } from "./schema.ts";

export interface HubProject {
  id: string;
  name: string;
  description: string | null;
  client_id: string | null;
  /** The client's slug. */
  client: string | null;
  created_at: string;
  /** Set once its decisions have been in git. `isInGit` tells whether they still are. */
  copy?: GitCopy;
}

/** Whose view of the projects it is. Without one, as on the hub's own machine, all are in view. */
export type Viewpoint = Pick<Actor, "member" | "projectId"> | undefined;

const MAX_NAMES_IN_GUIDANCE = 20;

/** The ids of the projects in view, for `where("project_id", "in", ...)`. An admin sees all. */
export function visibleProjectIds(
  database: TeamDatabase,
  viewpoint: Viewpoint,
): SelectQueryBuilder<Schema, "projects", { id: string }> {
  let query = database.selectFrom("projects").select("projects.id");
  if (viewpoint?.projectId) query = query.where("projects.id", "=", viewpoint.projectId);
  if (!viewpoint || seesAll(viewpoint)) return query;
  const joined = database.selectFrom("memberships").select("project_id").where("member_id", "=", viewpoint.member.id);
  return query.where("projects.id", "in", joined);
}

/** All that are in view, or those of them with this id or name. */
export async function findProjects(
  database: TeamDatabase,
  viewpoint: Viewpoint,
  reference?: string,
): Promise<HubProject[]> {
  const described = (projects: ReturnType<typeof visibleProjectIds>) =>
    projects
      .leftJoin("clients", "clients.id", "client_id")
      .leftJoin("git_copies", "git_copies.project_id", "projects.id")
      .select(["projects.name", "description", "client_id", "slug as client", "projects.created_at", "copy"]);
  if (reference === undefined)
    return (await described(visibleProjectIds(database, viewpoint)).orderBy("name_key").execute()).map(withCopy);

  // Starts from the name, so that it costs the same however many projects the member is in.
  const named = await database.prepared(
    "project",
    [reference, nameKey(reference), viewpoint?.member.id ?? ""],
    (id, key, member) =>
      described(visibleProjectIds(database, undefined))
        .leftJoin("memberships", (join) =>
          join.onRef("memberships.project_id", "=", "projects.id").on("member_id", "=", member),
        )
        .select("member_id")
        .where((is) => is("projects.id", "=", id).or("name_key", "=", key)),
  );
  return named
    .filter(({ id, member_id }) => (member_id || seesAll(viewpoint)) && (viewpoint?.projectId ?? id) === id)
    .map(({ member_id: _, ...project }) => withCopy(project));
}

function withCopy({ copy, ...project }: Omit<HubProject, "copy"> & { copy: string | null }): HubProject {
  return copy ? { ...project, copy: JSON.parse(copy) } : project;
}

function seesAll(viewpoint: Viewpoint): boolean {
  return !viewpoint || viewpoint.member.role === "admin";
}

/** A project that is out of view gets the same error as one that does not exist. With no name, the only one in view. */
export async function requireProject(
  database: TeamDatabase,
  viewpoint: Viewpoint,
  reference: string | undefined,
): Promise<HubProject> {
  const found = await findProjects(database, viewpoint, reference);
  const project = found.length === 1 ? found[0] : found.find(({ id }) => id === reference);
  if (project) return project;
  const quoted = JSON.stringify(reference?.slice(0, 200));
  if (reference !== undefined && found.length > 1) {
    throw new PrecedentError("ambiguous_project", `Several projects are named ${quoted}.`, {
      guidance: `Pass one of these ids as \`project\`: ${found.map(({ id }) => id).join(", ")}.`,
    });
  }
  const names = (await findProjects(database, viewpoint)).map(({ name }) => JSON.stringify(name));
  const more = names.length > MAX_NAMES_IN_GUIDANCE ? "; list_projects has the rest" : "";
  const guidance =
    names.length > 0
      ? `Pass one of these as \`project\`: ${names.slice(0, MAX_NAMES_IN_GUIDANCE).join(", ")}${more}.`
      : "Create one with create_project, or ask an admin to add you to one.";
  throw reference === undefined
    ? new PrecedentError("no_project", "The call names no project.", { guidance })
    : new PrecedentError("not_found", `There is no project ${quoted}.`, { guidance });
}

export async function joinProject(database: TeamDatabase, memberId: string, projectId: string): Promise<void> {
  await database
    .insertInto("memberships")
    .values({ member_id: memberId, project_id: projectId })
    .onConflict((conflict) => conflict.doNothing())
    .execute();
}

export function nameKey(name: string): string {
  return name.trim().normalize().toLowerCase();
}
