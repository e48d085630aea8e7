import * as v from "valibot";
import { described, integer, text } from "../../../core/tools/arguments.ts";
import { quoteLine } from "../../../core/tools/quote.ts";
import { oneLine } from "../../../lib/text.ts";
import { ADMIN_TOOL, MEMBER_ARGUMENT } from "../admin-tool.ts";
import { defineHubTool } from "../hub-tool.ts";
import { requireMember } from "../members.ts";

export default defineHubTool({
  ...ADMIN_TOOL,
  effect: "read",
  description: "Show who did what on the hub, and what was refused, newest first.",
  input: v.object({
    member: v.optional(MEMBER_ARGUMENT),
    action: v.optional(described(text(100), "A tool's name, such as propose_decision")),
    before: v.optional(described(text(100), "The `next` of the page before")),
    limit: v.optional(integer(1, 1000), 50),
  }),
  examples: ["", "--member someone@example.com --project shop"],
  async run({ member, action, before, limit }, context) {
    const { database } = context;
    let query = database
      .selectFrom("audit")
      .leftJoin("projects", "projects.id", "audit.project_id")
      // Names are looked up, not logged, so that a purge takes them out of the log too.
      .leftJoin("drive_entries", "drive_entries.id", "target")
      .leftJoin("mindmaps", "mindmaps.id", "target")
      // Older entries have a sprint's id.
      .leftJoin("sprints", "sprints.id", "target")
      .selectAll("audit")
      .select(({ fn }) => fn.coalesce("drive_entries.path", "mindmaps.name", "sprints.name").as("target_name"))
      .select("projects.name as project_name");
    if (member) query = query.where("member_id", "=", (await requireMember(database, member)).id);
    if (context.namedProject) query = query.where("audit.project_id", "=", (await context.project()).id);
    if (action) query = query.where("action", "=", action.replaceAll("-", "_"));
    if (before) query = query.where("audit.id", "<", before);
    const rows = await query
      .orderBy("audit.id", "desc")
      .limit(limit + 1)
      .execute();
    return { entries: rows.slice(0, limit), next: rows.length > limit ? rows[limit - 1]?.id : undefined };
  },
  text({ entries, next }) {
    const lines = entries.map(({ time, actor, action, target, target_name: name, project_name: project, outcome }) =>
      oneLine(
        [
          time.slice(0, 19),
          actor,
          action,
          name ? quoteLine(name, 200) : target,
          project && `in ${project}`,
          outcome !== "ok" && `[refused: ${outcome}]`,
        ]
          .filter(Boolean)
          .join(" "),
      ),
    );
    return [...lines, ...(next ? [`(Older: --before ${next})`] : [])].join("\n") || "Nothing yet.";
  },
});
