import * as v from "valibot";
import { quoteLine } from "../../../core/tools/quote.ts";
import { plural } from "../../../lib/text.ts";
import { defineHubTool } from "../../data/hub-tool.ts";
import { READS } from "../arguments.ts";
import { projectsInView } from "../filters.ts";
import { progressOf, SPRINT_STATUSES, sprintsOf } from "../sprints.ts";

export default defineHubTool({
  ...READS,
  description: "List sprints, with their progress and retrospectives.",
  input: v.object({ status: v.optional(v.picklist(SPRINT_STATUSES)) }),
  examples: ["", "--status active"],
  async run({ status }, context) {
    const { database } = context;
    const projectIds = (await projectsInView(context)).map(({ id }) => id);
    const sprints = (await sprintsOf(database, projectIds)).filter((sprint) => !status || sprint.status === status);
    const ids = ["", ...sprints.map(({ id }) => id)];
    const progress = await progressOf(database, sprints);
    const retrospectives = await database
      .selectFrom("retrospectives")
      .selectAll()
      .where("sprint_id", "in", ids)
      .execute();
    return {
      sprints: sprints.map((sprint) => {
        const now = progress(sprint);
        return {
          ...sprint,
          task_count: sprint.task_count ?? now.task_count,
          finished_count: sprint.finished_count ?? now.finished_count,
          retrospectives: retrospectives.filter(({ sprint_id: id }) => id === sprint.id),
        };
      }),
    };
  },
  text: ({ sprints }) =>
    sprints
      .flatMap(({ id, name, status, starts_at: start, ends_at: end, goal, retrospectives, ...counts }) => {
        const progress = `${counts.finished_count} of ${plural(counts.task_count, "task")} finished`;
        const marks = [status, start && `from ${start}`, end && `to ${end}`, progress].filter(Boolean);
        const notes = retrospectives.flatMap((one) => [
          ["Went well", one.went_well],
          ["Went wrong", one.went_wrong],
          ["To do", one.action_items],
        ]);
        return [
          `- ${id} ${quoteLine(name)} [${marks.join(", ")}]`,
          ...[["Goal", goal], ...notes].flatMap(([heading, note]) =>
            note ? `  ${heading}: ${quoteLine(note, 400)}` : [],
          ),
        ];
      })
      .join("\n") || "No sprints.",
});
