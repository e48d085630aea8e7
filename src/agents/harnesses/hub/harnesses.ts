import { quoteLine } from "../../../core/tools/quote.ts";
import { forbidden } from "../../../hub/data/access.ts";
import type { HubContext } from "../../../hub/data/hub-context.ts";
import { visibleProjectIds } from "../../../hub/data/projects.ts";
import type { HarnessTables } from "../../../hub/data/tables/harnesses.ts";
import { PrecedentError } from "../../../lib/errors.ts";

export type Harness = Omit<HarnessTables["harnesses"], "audience" | "owner_id"> & {
  owner_user_id: string;
  owner: string;
};

/** Those that the member can see. A call that names a project leaves out other projects', unless it gives an id. */
export async function findHarnesses(context: HubContext, reference?: string): Promise<Harness[]> {
  const { database, actor, member, namedProject } = context;
  const here = namedProject === undefined ? undefined : (await context.project()).id;
  const found = await database
    .selectFrom("harnesses")
    .innerJoin("members", "members.id", "owner_id")
    .select(["harnesses.id", "slug", "harnesses.name", "harnesses.description", "visibility", "project_id"])
    .select(["owner_id as owner_user_id", "members.name as owner", "harnesses.created_at"])
    .where((is) => is("project_id", "is", null).or("project_id", "in", visibleProjectIds(database, actor)))
    .$if(member.role !== "admin", (query) =>
      query.where((is) => is("visibility", "!=", "private").or("owner_id", "=", member.id)),
    )
    .$if(reference !== undefined, (query) =>
      query.where((is) => is("harnesses.id", "=", reference ?? "").or("slug", "=", reference?.toLowerCase() ?? "")),
    )
    .orderBy("slug")
    .execute();
  return found.filter(({ id, project_id }) => !here || (project_id ?? here) === here || id === reference);
}

export async function requireHarness(context: HubContext, reference: string): Promise<Harness> {
  const [harness, ...namesakes] = await findHarnesses(context, reference.replaceAll("\0", ""));
  if (!harness)
    throw new PrecedentError("not_found", `There is no harness ${quoteLine(reference)}.`, {
      guidance: "list_harnesses shows those that you can see.",
    });
  if (namesakes.length === 0) return harness;
  const choices = [harness, ...namesakes].map(
    ({ id, visibility, owner }) => `${id} (${visibility}, ${quoteLine(owner)})`,
  );
  throw new PrecedentError("ambiguous_harness", `Several harnesses are called ${harness.slug}.`, {
    guidance: `Name one by its id: ${choices.join(", ")}.`,
  });
}

/** A token for one project reads what is shared more widely, and changes only that project's. */
export async function harnessToChange(context: HubContext, reference: string): Promise<Harness> {
  const harness = await requireHarness(context, reference);
  checkReach(context, harness.project_id);
  await context.database.lock(`harness ${harness.id}`);
  context.target = harness.slug;
  return harness;
}

export function checkReach({ actor }: HubContext, projectId: string | null): void {
  if (actor.projectId && actor.projectId !== projectId)
    throw forbidden("This token may change only its own project's harnesses.");
}

/** A harness for the whole hub steers every project's agents. Like a shared convention, it is the admins' to govern. */
export function awaitsAdmin({ member }: HubContext, { visibility }: Harness): boolean {
  return visibility === "org" && member.role !== "admin";
}

/** Whether what the caller publishes waits for a person, by the rule of the harness's project or else the call's. */
export async function needsApproval(context: HubContext, projectId?: string | null): Promise<boolean> {
  const project = projectId ?? context.namedProject;
  return project ? context.record(await context.project(project)).needsApproval() : context.member.kind === "agent";
}

export function announceChange(
  context: HubContext,
  { id, visibility, project_id, owner_user_id }: Harness,
): Promise<void> {
  return context.publish({
    type: "harness.changed",
    scope: "record",
    projectId: project_id ?? undefined,
    memberId: visibility === "private" ? owner_user_id : undefined,
    data: { harness_id: id },
  });
}
