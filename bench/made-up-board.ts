import { join } from "node:path";
import { type Call, ScratchHub } from "../scripts/scratch-hub.ts";
import { Home } from "../src/core/projects/home.ts";
import { lockBoard } from "../src/hub/board/board.ts";
import { chunksOf } from "../src/hub/data/database/chunks.ts";
import { withTeam } from "../src/hub/data/team.ts";
import { Prose } from "./prose.ts";

/** A running hub whose project `bench` has this many tasks, spread evenly over the columns, a label on each. */
export async function hubWithTasks(
  count: number,
  documents: Record<string, string> = {},
): Promise<{ hub: ScratchHub; admin: Call; projectId: string }> {
  const hub = new ScratchHub();
  // Counted as usual, but out of reach.
  Object.assign(hub.machine.env, { PRECEDENT_HUB_TOKEN_LIMIT: "1000000", PRECEDENT_HUB_ADDRESS_LIMIT: "1000000" });
  const admin = await hub.start();
  const projectId = await hub.addProject("bench", documents);
  const { member } = await admin<{ member: { id: string } }>("whoami", {});
  const prose = new Prose(count);
  await withTeam(new Home(join(hub.machine.home, ".precedent")), (team) =>
    team.database.atomically(async () => {
      const { database, columns, prefix, time } = await lockBoard(team, projectId);
      const tasks = Array.from({ length: count }, (_, index) => ({
        id: `${prefix}-${index + 1}`,
        project_id: projectId,
        number: index + 1,
        column_id: columns[index % columns.length]?.id ?? "",
        position: index,
        title: prose.words(6),
        description: prose.sentences(3),
        priority: index % 4,
        revision: 1,
        attended: 1,
        version: index,
        created_by: member.id,
        created_at: time,
        updated_at: time,
      }));
      for (const chunk of chunksOf(tasks)) {
        const labels = chunk.map(({ id, number }) => ({
          task_id: id,
          kind: "label" as const,
          target: `area ${number % 25}`,
        }));
        await database.insertInto("tasks").values(chunk).execute();
        await database.insertInto("task_links").values(labels).execute();
      }
      await database.updateTable("boards").set({ tasks: count, version: count }).execute();
    }),
  );
  return { hub, admin, projectId };
}
