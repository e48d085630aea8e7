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

/** For a deed's target. The id is the one that the token's own deeds have as their credential. */
export function tokenTarget({ id, name }: { id: string; name: string }, holder: { email: string }): string {
  return `${quoteLine(name, 100)} (${id}) of ${holder.email}`;
}

/** For a deed's target. The name is kept, because an app that nobody uses is forgotten. */
export async function appTarget(database: TeamDatabase, clientId: string): Promise<string | undefined> {
  const app = await database
    .selectFrom("oauth_clients")
    .select("name")
    .where("clientId", "=", clientId)
    .executeTakeFirst();
  return app && `${quoteLine(app.name ?? "", 100)} (${clientId})`;
}
