import type { TeamDatabase } from "./database/team-database.ts";

/** Starts the name of each counter that holds the highest number that was given out before a restore. */
export const ISSUED = "issued ";

/** Decisions or questions of the record with this id, or tasks with this prefix. */
export function seriesOf(kind: "D" | "Q" | "task", within: string): string {
  return `${ISSUED}${kind} ${within}`;
}

export async function highestIssued(database: TeamDatabase, series: string): Promise<number> {
  const [row] = await database.prepared("counter", [series], (name) =>
    database.selectFrom("counters").select("value").where("name", "=", name),
  );
  return row?.value ?? 0;
}

/** Sees to it that the series goes on above `value`. */
export async function noteIssued(database: TeamDatabase, series: string, value: number): Promise<void> {
  await database
    .insertInto("counters")
    .values({ name: series, value })
    .onConflict((conflict) => conflict.column("name").doUpdateSet({ value }).where("counters.value", "<", value))
    .execute();
  const [, kind, prefix = ""] = series.split(" ");
  const board = database.updateTable("boards").where("prefix", "=", prefix).where("tasks", "<", value);
  if (kind === "task") await board.set({ tasks: value }).execute();
}
