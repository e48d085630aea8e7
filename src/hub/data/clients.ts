import { PrecedentError } from "../../lib/errors.ts";
import type { Actor } from "./access.ts";
import type { TeamDatabase } from "./database/team-database.ts";
import { visibleProjectIds } from "./projects.ts";
import type { TeamTables } from "./tables/team.ts";

export type Client = TeamTables["clients"];

export const CLIENT_STATUSES = ["active", "paused", "offboarded"] as const;

/** An admin sees every client; anyone else sees those of their projects. */
export function visibleClients(database: TeamDatabase, actor: Actor): Promise<Client[]> {
  const all = database.selectFrom("clients").selectAll().orderBy("slug");
  if (actor.member.role === "admin" && !actor.projectId) return all.execute();
  return all.where("id", "in", visibleProjectIds(database, actor).clearSelect().select("client_id")).execute();
}

export async function requireClient(database: TeamDatabase, actor: Actor, reference: string): Promise<Client> {
  const clients = await visibleClients(database, actor);
  const client = clients.find(({ id, slug }) => id === reference || slug === reference.trim().toLowerCase());
  if (client) return client;
  throw new PrecedentError("not_found", `There is no client ${JSON.stringify(reference)}.`, {
    guidance: "list_clients gives their slugs.",
  });
}
