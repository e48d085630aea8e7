import * as v from "valibot";
import { integer } from "../../core/tools/arguments.ts";
import { Refusal } from "../../lib/errors.ts";
import type { TeamDatabase } from "../data/database/team-database.ts";
import { today } from "./usage.ts";

/** Whichever is reached first holds. */
export const BUDGET = v.object({ dollars: v.pipe(v.number(), v.minValue(0), v.maxValue(1e6)), tokens: integer(0) });

export type Budget = v.InferOutput<typeof BUDGET>;

/**
 * What one more run of an agent may spend. Its runs under way, on any board, are taken to spend all that they may. The
 * answer holds until the transaction ends, by when the new run has to be stored.
 */
export async function allowanceFor(
  database: TeamDatabase,
  memberId: string,
  { run, day }: Record<"run" | "day", Budget>,
): Promise<Budget> {
  const { sql } = database;
  await database.lock(`allowance:${memberId}`);
  const total = (spent: ReturnType<typeof sql>, allowed: string) =>
    sql<number>`coalesce(sum(case when ${sql.ref(allowed)} > ${spent} then ${sql.ref(allowed)} else ${spent} end), 0)`;
  const taken = await database
    .selectFrom("usage")
    .leftJoin("runs", (join) => join.onRef("runs.id", "=", "usage.id").on("outcome", "=", "running"))
    .select(total(sql`cost_usd`, "allowed_dollars").as("dollars"))
    .select(total(sql`tokens_in + tokens_out`, "allowed_tokens").as("tokens"))
    .where("usage.member_id", "=", memberId)
    .where("time", ">=", today())
    .executeTakeFirstOrThrow();
  // Rounded, or 0.8 less 0.1 and 0.7 would leave enough to start a model.
  const dollars = Math.min(run.dollars, Number((day.dollars - taken.dollars).toFixed(6)));
  const tokens = Math.min(run.tokens, day.tokens - taken.tokens);
  if (dollars > 0 && tokens > 0) return { dollars, tokens };
  throw new Refusal("no_budget", "The day's budget is spent, or held by runs under way.");
}
