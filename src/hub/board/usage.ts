import * as v from "valibot";
import { described, integer } from "../../core/tools/arguments.ts";
import type { TeamDatabase } from "../data/database/team-database.ts";

const count = v.optional(integer(0, 1e12));

export const USAGE = {
  tokens_in: count,
  tokens_out: count,
  cost_usd: v.optional(described(v.pipe(v.number(), v.minValue(0), v.maxValue(1e6)), "In US dollars")),
  duration_ms: count,
};

export type Usage = Record<keyof typeof USAGE, number>;

export const NO_USAGE: Usage = { tokens_in: 0, tokens_out: 0, cost_usd: 0, duration_ms: 0 };

export function usageIn(input: Partial<Usage>, earlier: Usage = NO_USAGE): Usage {
  const names = Object.keys(USAGE) as (keyof Usage)[];
  return Object.fromEntries(names.map((name) => [name, input[name] ?? earlier[name]])) as Usage;
}

/** The figures are the run's totals so far. Those left out stay as they were. */
export async function noteRunUsage(database: TeamDatabase, runId: string, input: Partial<Usage>): Promise<void> {
  const earlier = await database.selectFrom("usage").selectAll().where("id", "=", runId).executeTakeFirstOrThrow();
  await database.updateTable("usage").set(usageIn(input, earlier)).where("id", "=", runId).execute();
}

export function usageTotals(database: TeamDatabase) {
  const sum = (name: keyof Usage) => database.sql<number>`coalesce(sum(${database.sql.ref(name)}), 0)`;
  return database
    .selectFrom("usage")
    .select(({ fn }) => [
      fn.countAll<number>().as("entries"),
      sum("tokens_in").as("tokens_in"),
      sum("tokens_out").as("tokens_out"),
      sum("cost_usd").as("cost_usd"),
      sum("duration_ms").as("duration_ms"),
    ]);
}

/** A day starts at midnight UTC. */
export function today(): string {
  return new Date().toISOString().slice(0, 10);
}

/** In all projects. */
export function spentToday(database: TeamDatabase, memberId: string) {
  return usageTotals(database).where("member_id", "=", memberId).where("time", ">=", today()).executeTakeFirstOrThrow();
}

export function usageText({ tokens_in, tokens_out, cost_usd, duration_ms }: Usage): string {
  // Codex reports tokens alone, and a run that was lost only its time, which makes neither free.
  const cost =
    cost_usd === 0 && tokens_in + tokens_out + duration_ms > 0 ? "cost not reported" : `$${cost_usd.toFixed(2)}`;
  return `${cost}, ${tokens_in} tokens in, ${tokens_out} out, ${Math.round(duration_ms / 1000)} s`;
}
