import * as v from "valibot";
import { described, filledText, flag, text } from "../../../core/tools/arguments.ts";
import { defineHubTool } from "../../data/hub-tool.ts";
import { REPOSITORIES, seconds, WRITES } from "../arguments.ts";
import { announce } from "../board.ts";
import { secondsAfter } from "../claims.ts";
import { checkIsSupervisor, editBoard } from "../editing.ts";
import { spentToday } from "../usage.ts";

export default defineHubTool({
  ...WRITES,
  supervisorOnly: true,
  routine: true,
  description: "For a supervisor: say that it is alive, or that it is stopping.",
  input: v.object({
    supervisor_id: described(filledText(100), "The same for the life of the process"),
    machine: v.optional(text(200)),
    repositories: REPOSITORIES,
    paused: v.optional(described(text(300), "Why it starts no run")),
    stopping: flag("Its last heartbeat"),
    ttl_seconds: seconds(60),
  }),
  examples: ["--supervisor-id build-1 --repositories shop-api"],
  async run({ supervisor_id: id, machine, repositories, paused, stopping, ttl_seconds: ttl }, context) {
    const { database, member } = context;
    const board = await editBoard(context, (await context.project()).id);
    checkIsSupervisor(board);
    const { projectId, time } = board;
    const own = database.deleteFrom("supervisors").where("member_id", "=", member.id);
    const gone = own.where((is) =>
      is.or([is("id", "=", id), is("project_id", "=", projectId).and("alive_until", "<=", time)]),
    );
    const before = (await gone.returningAll().execute()).find((one) => one.id === id);
    const state = { machine, paused: paused || null, repositories: repositories && JSON.stringify(repositories) };
    const times = { seen_at: time, alive_until: secondsAfter(time, stopping ? 0 : ttl) };
    await database
      .insertInto("supervisors")
      .values({ member_id: member.id, id, project_id: projectId, ...state, ...times })
      .execute();
    if (!before || before.alive_until <= time || before.paused !== state.paused || stopping)
      await announce(board, "supervisor.changed", { member: member.id });
    return { status: "ok", spent_today: await spentToday(database, member.id) };
  },
  text: () => "Noted.",
});
