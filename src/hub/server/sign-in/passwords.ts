import { Refusal } from "../../../lib/errors.ts";
import { audit } from "../../data/audit.ts";
import { findMember, normalEmail } from "../../data/members.ts";
import { passwordHashOf, setPasswordHash } from "../../data/sign-in/accounts.ts";
import type { Member } from "../../data/tables/team.ts";
import type { Hub, HubRequest } from "../hub.ts";
import { forgetGuesses, guess } from "./guesses.ts";

export const [MIN_PASSWORD, MAX_PASSWORD] = [12, 256];

export const DISABLED = "Your account on this hub has been disabled. An admin can let you in again.";

const subjectOf = (email: string): string => `password ${normalEmail(email)}`;

export function takesPasswords({ config }: Hub): boolean {
  return !config.oidc?.isOnlyWay;
}

export async function hashNewPassword(password = ""): Promise<string> {
  if (password.length < MIN_PASSWORD || password.length > MAX_PASSWORD)
    throw new Refusal("invalid_argument", `A password has ${MIN_PASSWORD} to ${MAX_PASSWORD} characters.`);
  return (await import("better-auth/crypto")).hashPassword(password);
}

/** Wrong guesses at the old password no longer count. */
export async function replacePassword(hub: Hub, member: Member, hash: string): Promise<void> {
  await setPasswordHash(hub.team.database, member, hash);
  await forgetGuesses(hub, subjectOf(member.email));
}

/**
 * The member whose email and password these are. It takes as long whether or not the email is known, and only the right
 * password learns that its member is disabled.
 */
export async function checkPassword(
  request: HubRequest,
  hub: Hub,
  email = "",
  password = "",
): Promise<Member | undefined> {
  const { database } = hub.team;
  const noteRefusal = (member: Member, refused: string): Promise<void> =>
    audit(database, {
      actor: { member, credential: "password" },
      action: "sign_in",
      refused,
      address: request.get("address"),
    });
  const known = await guess(request, hub, subjectOf(email), async () => {
    const { hashPassword, verifyPassword } = await import("better-auth/crypto");
    const member = email.includes("@") ? await findMember(database, email) : undefined;
    const hash = member && takesPasswords(hub) && (await passwordHashOf(database, member.id));
    if (!hash) await hashPassword(password);
    else if (await verifyPassword({ hash, password })) return member;
    if (member) await noteRefusal(member, "wrong_password");
    return undefined;
  });
  if (!known?.disabled_at) return known;
  await noteRefusal(known, "member_disabled");
  throw new Refusal("member_disabled", DISABLED);
}
