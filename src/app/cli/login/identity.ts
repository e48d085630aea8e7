import { reasonOf } from "../../../core/projects/hub-client.ts";
import type { Member } from "../../../hub/data/tables/team.ts";
import { Refusal } from "../../../lib/errors.ts";
import type { HubResponse } from "../../../lib/http-exchange.ts";
import { oneLine } from "../../../lib/text.ts";

export const WHOAMI = "/api/tools/whoami";

export interface Identity {
  member: Member;
  scopes: string[];
  read_only: boolean;
}

/** Who a hub's reply to `whoami` says that we are. */
export async function identityIn(response: HubResponse, origin: string): Promise<Identity> {
  if (!response.ok) throw new Refusal("unauthorized", `${origin} refused this login: ${await reasonOf(response)}`);
  const { envelope } = ((await response.json().catch(() => undefined)) ?? {}) as { envelope?: Identity };
  if (!envelope?.member) throw new Refusal("no_hub", `${origin} does not answer as a Precedent hub does.`);
  return { member: envelope.member, scopes: envelope.scopes, read_only: envelope.read_only };
}

export function describe({ member, scopes, read_only }: Identity): string {
  const rights = `${member.role}; ${scopes.join(", ")}${read_only ? "; read-only" : ""}`;
  return oneLine(`${member.name} <${member.email}> (${rights})`, 500);
}
