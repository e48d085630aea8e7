import { Refusal } from "../../../lib/errors.ts";
import { audit } from "../../data/audit.ts";
import { findMember, normalEmail } from "../../data/members.ts";
import { passwordHashOf } from "../../data/sign-in/accounts.ts";
import type { Member } from "../../data/tables/team.ts";
import type { Hub, HubRequest } from "../hub.ts";
import { guess } from "./guesses.ts";

export const [MIN_PASSWORD, MAX_PASSWORD] = [12, 256];

export function takesPasswords({ config }: Hub): boolean {
  return !config.oidc?.isOnlyWay;
}

export async function hashNewPassword(password = ""): Promise<string> {
  if (password.length < MIN_PASSWORD || password.length > MAX_PASSWORD)
    throw new Refusal("invalid_argument", `A password has ${MIN_PASSWORD} to ${MAX_PASSWORD} characters.`);
  return (await import("better-auth/crypto")).hashPassword(password);
}

/** The member whose email and password these are. It takes as long whether or not the email is known. */
export function checkPassword(request: HubRequest, hub: Hub, email = "", password = ""): Promise<Member | undefined> {
  const { database } = hub.team;
  return guess(request, hub, `password ${normalEmail(email)}`, async () => {
    const { hashPassword, verifyPassword } = await import("better-auth/crypto");
    const member = email.includes("@") ? await findMember(database, email) : undefined;
    const hash = member && !member.disabled_at && takesPasswords(hub) && (await passwordHashOf(database, member.id));
    if (!hash) await hashPassword(password);
    else if (await verifyPassword({ hash, password })) return member;
    const deed = { action: "sign_in", refused: "wrong_password", address: request.get("address") };
    if (member) await audit(database, { actor: { member, credential: "password" }, ...deed });
    return undefined;
  });
}
