import type { HubContext } from "../../../hub/data/hub-context.ts";
import { visibleProjectIds } from "../../../hub/data/projects.ts";
import type { HarnessTables } from "../../../hub/data/tables/harnesses.ts";
import type { Config, Redaction } from "../redact.ts";

type Row = HarnessTables["harness_config_reviews"];

export interface Review extends Omit<Row, "config" | "report" | "reviewer_id"> {
  author: string;
  reviewer: string | null;
  /** It was filed in no project, so the verdict is an admin's, and the caller is none. */
  awaits_admin: boolean;
  redacted_config: Config;
  redaction_report: Redaction[];
}

interface Filter {
  id?: string;
  status?: Row["status"];
  limit?: number;
  offset?: number;
}

/** Newest first. One that was filed in no project is for its author and the admins. */
export async function findReviews(
  context: HubContext,
  { id, status, limit = 1, offset = 0 }: Filter,
): Promise<Review[]> {
  const { database, actor, member, namedProject } = context;
  const projects = namedProject === undefined ? visibleProjectIds(database, actor) : [(await context.project()).id];
  let query = database
    .selectFrom("harness_config_reviews as review")
    .innerJoin("members as author", "author.id", "author_id")
    .leftJoin("members as reviewer", "reviewer.id", "reviewer_id")
    .selectAll("review")
    .select(["author.name as author", "reviewer.name as reviewer"])
    .where((is) => {
      const unfiled = is("project_id", "is", null);
      const seesAll = member.role === "admin" && !actor.projectId;
      return is("project_id", "in", projects).or(seesAll ? unfiled : unfiled.and("author_id", "=", member.id));
    });
  if (id) query = query.where("review.id", "=", id);
  if (status) query = query.where("status", "=", status);
  const rows = await query.orderBy("review.id", "desc").limit(limit).offset(offset).execute();
  return rows.map(({ config, report, reviewer_id: _, ...row }) => ({
    ...row,
    awaits_admin: row.project_id === null && member.role !== "admin",
    redacted_config: JSON.parse(config),
    redaction_report: JSON.parse(report),
  }));
}

export function announceReview(
  context: HubContext,
  { id, project_id, author_id }: Pick<Row, "id" | "project_id" | "author_id">,
): Promise<void> {
  context.target = id;
  const audience = project_id ? { projectId: project_id } : { memberId: author_id };
  return context.publish({ type: "harness.review", scope: "record", ...audience, data: { review_id: id } });
}
