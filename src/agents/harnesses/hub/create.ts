import { ulid } from "ulid";
import * as v from "valibot";
import { described, filledText, text } from "../../../core/tools/arguments.ts";
import { forbidden } from "../../../hub/data/access.ts";
import type { HubContext } from "../../../hub/data/hub-context.ts";
import { requireMember } from "../../../hub/data/members.ts";
import { Refusal } from "../../../lib/errors.ts";
import { SLUG, VISIBILITY } from "../arguments.ts";
import { announceChange, checkReach, type Harness, requireHarness } from "./harnesses.ts";

export const NEW_HARNESS = v.object({
  slug: described(SLUG, "Its short name, which never changes"),
  name: filledText(100),
  description: v.optional(text(2000)),
  visibility: v.optional(VISIBILITY),
  owner_user_id: v.optional(described(text(254), "Only an admin may name another member")),
});

export async function createHarness(context: HubContext, wanted: v.InferOutput<typeof NEW_HARNESS>): Promise<Harness> {
  const { slug, name, description, visibility: asked, owner_user_id: named } = wanted;
  const { database, member, actor, namedProject } = context;
  const visibility = asked ?? (namedProject || actor.projectId ? "project" : "org");
  const projectId = visibility === "project" ? (await context.project()).id : null;
  checkReach(context, projectId);
  if (named && ![member.id, member.email].includes(named) && member.role !== "admin")
    throw forbidden("Only an admin may name another owner.");
  const owner = named ? await requireMember(database, named) : member;
  const added = await database
    .insertInto("harnesses")
    .values({
      id: ulid(),
      slug,
      name: name.trim(),
      description: description?.trim() || null,
      visibility,
      audience: projectId ?? (visibility === "private" ? owner.id : "org"),
      project_id: projectId,
      owner_id: owner.id,
      created_at: context.cause.time,
    })
    .onConflict((conflict) => conflict.doNothing())
    .returning("id")
    .executeTakeFirst();
  if (!added) throw new Refusal("duplicate", `There is already a harness ${slug}.`);
  const harness = await requireHarness(context, added.id);
  context.target = slug;
  await announceChange(context, harness);
  return harness;
}
