import { Refusal } from "../../lib/errors.ts";
import type { TeamDatabase } from "./database/team-database.ts";

export interface Retry {
  memberId: string;
  key: string;
  /** Stands for the request, so that a key cannot be used for two. */
  payload: string;
  keepsResult: boolean;
}

/** A write to a record keeps its key in that record's history, under this id. */
export function receiptIdOf(memberId: string, key: string): string {
  return `${memberId} ${key}`;
}

/** Whether a write has run under this key, through `once` or in any record. */
export async function hasRun(database: TeamDatabase, memberId: string, key: string): Promise<boolean> {
  const retries = database.selectFrom("retries").select("key").where("member_id", "=", memberId);
  if (await retries.where("key", "=", key).executeTakeFirst()) return true;
  const receipts = database
    .selectFrom("entries")
    .select("position")
    // The index of receipts starts with the record.
    .where("record_id", "in", database.selectFrom("records").select("id"))
    .where("receipt_id", "=", receiptIdOf(memberId, key));
  return (await receipts.executeTakeFirst()) !== undefined;
}

/** Runs `write` in a transaction, unless it has run under this key before: then its result is given again. */
export function once(
  database: TeamDatabase,
  retry: Retry,
  write: () => Promise<object>,
): Promise<{ result: object; isRepeat?: true }> {
  const { memberId, key, payload, keepsResult } = retry;
  return database.atomically(async () => {
    await database.lock(`retry ${memberId} ${key}`);
    const retries = database.selectFrom("retries").select(["payload", "result"]).where("member_id", "=", memberId);
    const earlier = await retries.where("key", "=", key).executeTakeFirst();
    if (earlier && earlier.payload !== payload) {
      throw new Refusal("operation_id_reused", `The key ${key} was used for a different write.`, {
        guidance: "Send a new key with each new write.",
      });
    }
    if (earlier?.result) return { result: JSON.parse(earlier.result), isRepeat: true };
    if (earlier) {
      throw new Refusal("already_done", "This was done already. Its reply held a secret, so it was not kept.", {
        guidance: "Revoke what it made, and ask again with a new key.",
      });
    }
    const result = await write();
    const kept = { payload, result: keepsResult ? JSON.stringify(result) : null, time: new Date().toISOString() };
    await database
      .insertInto("retries")
      .values({ member_id: memberId, key, ...kept })
      .execute();
    return { result };
  });
}
