import { ulid } from "ulid";
import { checkName, scaffoldOf } from "../../core/projects/create.ts";
import { Refusal } from "../../lib/errors.ts";
import { forbidden } from "./access.ts";
import { requireClient } from "./clients.ts";
import type { HubContext } from "./hub-context.ts";
import { findProjects, type HubProject, joinProject, nameKey } from "./projects.ts";

export interface NewHubProject {
  name: string;
  /** Given when a project that began on a member's machine keeps its id. */
  id?: string;
  description?: string;
  client?: string;
  /** Documents by path. It starts with the usual scaffold unless told otherwise. */
  documents?: Record<string, string>;
}

/** Its creator becomes its first member. */
export function createHubProject(context: HubContext, given: NewHubProject): Promise<HubProject> {
  const { database, actor } = context;
  const name = given.name.trim();
  const { id = ulid(), description, documents = scaffoldOf(name) } = given;
  return database.atomically(async () => {
    if (actor.projectId) throw forbidden("This token is limited to one project.");
    await claimName(context, name);
    const client = given.client === undefined ? undefined : await requireClient(database, actor, given.client);
    const created = await database
      .insertInto("projects")
      .values({ id, name, name_key: nameKey(name), description, client_id: client?.id, created_at: context.cause.time })
      .onConflict((conflict) => conflict.doNothing())
      .returning("id")
      .executeTakeFirst();
    if (!created) throw new Refusal("duplicate", `The id ${id} is taken.`);
    await joinProject(database, actor.member.id, id);
    const project = await context.project(id);
    await context.record(project).transact(async (draft) => {
      draft.summary = name;
      for (const [path, text] of Object.entries(documents)) draft.write(path, text);
      return {};
    });
    await context.publish({ type: "project.changed", scope: "every", projectId: id });
    return project;
  });
}

/** Refuses a name that any other project has, in view or not: links and commands find a project by it. */
export async function claimName({ database, actor }: HubContext, name: string, ownId?: string): Promise<void> {
  checkName(name);
  await database.lock(`project ${nameKey(name)}`);
  const isOther = ({ id }: HubProject): boolean => id !== ownId;
  if (!(await findProjects(database, undefined, name)).some(isOther)) return;
  const seen = (await findProjects(database, actor, name)).find(isOther);
  if (seen)
    throw new Refusal(
      "duplicate",
      `There is already a project named ${JSON.stringify(seen.name)}, with the id ${seen.id}.`,
      {
        guidance: `To use that one in a repository, run \`precedent attach ${seen.id}\`. To free its name, an admin runs \`precedent update-project --project ${seen.id} --name <another>\`.`,
      },
    );
  throw new Refusal("duplicate", `The name ${JSON.stringify(name)} is taken on this hub.`, {
    guidance: "Choose another name, or ask an admin to add you to that project.",
  });
}
