import { monotonicFactory } from "ulid";
import { quoteLine } from "../../core/tools/quote.ts";
import type { Actor } from "./access.ts";
import type { TeamDatabase } from "./database/team-database.ts";

const nextId = monotonicFactory();

export interface Deed {
  /** Absent for a command run on the hub's machine. */
  actor?: Pick<Actor, "member" | "credential">;
  action: string;
  /** What it was done to, by name or key. Only a name that was accepted, since refused text may hold a secret. */
  target?: string;
  projectId?: string;
  /** The code of the refusal, if it was refused. */
  refused?: string;
  address?: string;
}

export async function audit(database: TeamDatabase, deed: Deed): Promise<void> {
  await database
    .insertInto("audit")
    .values({
      id: nextId(),
      time: new Date().toISOString(),
      member_id: deed.actor?.member.id,
      actor: deed.actor?.member.email ?? "operator",
      action: deed.action,
      target: deed.target,
      project_id: deed.projectId,
      outcome: deed.refused ?? "ok",
      credential: deed.actor?.credential,
      address: deed.address,
    })
    .execute();
}

/** For a deed's target. */
export function renaming(before: string, after: string): string {
  return `renamed from ${quoteLine(before, 100)} to ${quoteLine(after, 100)}`;
}
