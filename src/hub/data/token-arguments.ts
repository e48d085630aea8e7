import * as v from "valibot";
import { described, filledText, flag, integer } from "../../core/tools/arguments.ts";
import { UsageError } from "../../lib/errors.ts";
import { forbidden, SCOPES, type Scope } from "./access.ts";
import type { HubContext } from "./hub-context.ts";
import { normalEmail, requireMember } from "./members.ts";
import type { Member } from "./tables/team.ts";
import { daysFromNow, issueToken, type NewToken } from "./tokens.ts";

export const NEW_TOKEN = {
  name: v.optional(described(filledText(100), "What it is for")),
  read_only: flag("It cannot write"),
  days: v.optional(described(integer(1, 3650), "It expires after this many days")),
};

export function tokenOptionsOf(input: {
  scope: string[];
  name?: string;
  read_only?: boolean;
  days?: number;
}): NewToken {
  const scopes = input.scope.flatMap((list) => list.toLowerCase().split(/[\s,]+/)).filter(Boolean) as Scope[];
  const unknown = scopes.length === 0 ? "" : scopes.find((scope) => !SCOPES.includes(scope));
  if (unknown !== undefined)
    throw new UsageError(`A scope must be one of ${SCOPES.join(", ")}, not ${JSON.stringify(unknown.slice(0, 80))}.`);
  const expiresAt = input.days === undefined ? undefined : daysFromNow(input.days);
  return { name: input.name ?? scopes.join(", "), scopes, readOnly: input.read_only, expiresAt };
}

/** What the tools by which people look after their tokens have in common. */
export const OWN_TOKENS = { permission: "token:own", scope: "manage", peopleOnly: true } as const;

/** Issues a token that opens no more, and lasts no longer, than the caller's own credential. */
export async function issueWithin({ database, actor }: HubContext, holder: Member, wanted: NewToken) {
  const beyond = wanted.scopes.find((scope) => !actor.scopes.includes(scope));
  if (beyond) throw forbidden(`Your own credential does not open ${beyond}, so it cannot issue one that does.`);
  const [expiresAt] = [wanted.expiresAt, actor.expiresAt].filter(Boolean).sort();
  return { ...(await issueToken(database, holder, { ...wanted, expiresAt })), expires_at: expiresAt };
}

/** The caller, or for an admin the member named. */
export async function holderOf({ database, member }: HubContext, reference: string | undefined): Promise<Member> {
  if (reference === undefined || reference === member.id || normalEmail(reference) === member.email) return member;
  if (member.role !== "admin") throw forbidden("Only an admin may look after another member's tokens.");
  return requireMember(database, reference);
}
