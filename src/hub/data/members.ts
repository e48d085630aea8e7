import { ulid } from "ulid";
import { PrecedentError, Refusal } from "../../lib/errors.ts";
import type { TeamDatabase } from "./database/team-database.ts";
import type { Role } from "./roles.ts";
import { arrivedMemberIds, endSignIns } from "./sign-in/accounts.ts";
import type { Member } from "./tables/team.ts";

export interface NewMember {
  email: string;
  name: string;
  role?: Role;
  /** Makes the member an agent with this function. */
  agent?: string;
  description?: string;
}

export type MemberChange = Partial<
  Pick<Member, "email" | "name" | "role" | "function" | "description" | "disabled_at">
>;

export function addMember(database: TeamDatabase, given: NewMember): Promise<Member> {
  const member: Member = {
    id: ulid(),
    email: normalEmail(given.email),
    name: given.name.trim(),
    kind: given.agent === undefined ? "person" : "agent",
    role: given.role ?? "member",
    function: given.agent?.trim().toLowerCase() ?? null,
    description: given.description ?? null,
    created_at: new Date().toISOString(),
    disabled_at: null,
  };
  return database.atomically(async () => {
    checkMember(member);
    await database.lock("members");
    await checkIsFree(database, member.email);
    await database.insertInto("members").values(member).execute();
    return member;
  });
}

export function changeMember(database: TeamDatabase, reference: string, change: MemberChange): Promise<Member> {
  return database.atomically(async () => {
    await database.lock("members");
    const before = await requireMember(database, reference);
    const given = Object.fromEntries(Object.entries(change).filter(([, value]) => value !== undefined));
    const { id, ...after }: Member = { ...before, ...given };
    after.email = normalEmail(after.email);
    checkMember(after);
    if (after.email !== before.email) await readdress(database, before, after.email);
    await database.updateTable("members").set(after).where("id", "=", id).execute();
    if (before.role === "admin" && !before.disabled_at && !(await hasAdmin(database)))
      throw new Refusal("last_admin", `${before.email} is the only admin. Make someone else an admin first.`);
    if (after.disabled_at) await endSignIns(database, id);
    return { id, ...after };
  });
}

/** The link of the invitation ends, since it may have gone to the wrong person. */
async function readdress(database: TeamDatabase, member: Member, email: string): Promise<void> {
  if ((await arrivedMemberIds(database)).has(member.id))
    throw new Refusal("already_signed_in", `${member.email} has signed in, so the address can no longer change.`);
  await checkIsFree(database, email);
  await endSignIns(database, member.id);
}

async function checkIsFree(database: TeamDatabase, email: string): Promise<void> {
  if (await findMember(database, email)) throw new Refusal("duplicate", `${email} is already a member.`);
}

export async function hasAdmin(database: TeamDatabase): Promise<boolean> {
  const admins = database
    .selectFrom("members")
    .select("id")
    .where("role", "=", "admin")
    .where("disabled_at", "is", null);
  return (await admins.limit(1).executeTakeFirst()) !== undefined;
}

/** By id or email, whether disabled or not. */
export function findMember(database: TeamDatabase, reference: string): Promise<Member | undefined> {
  const [column, value] = reference.includes("@")
    ? (["email", normalEmail(reference)] as const)
    : (["id", reference] as const);
  return database.selectFrom("members").selectAll().where(column, "=", value).executeTakeFirst();
}

export async function requireMember(database: TeamDatabase, reference: string): Promise<Member> {
  const member = await findMember(database, reference);
  if (member) return member;
  throw new PrecedentError("not_found", `There is no member ${JSON.stringify(reference.slice(0, 200))}.`, {
    guidance: "Name a member by email or id.",
  });
}

export function normalEmail(email: string): string {
  return email.trim().toLowerCase();
}

function checkMember({ email, name, kind, role, function: job }: Omit<Member, "id">): void {
  const invalid = (message: string): Refusal => new Refusal("invalid_argument", message);
  if (email.length > 254 || !/^[^\s@\p{C}]+@[^\s@\p{C}]+$/u.test(email))
    throw invalid(`${JSON.stringify(email.slice(0, 100))} is not an email address.`);
  if (!/^\P{Cc}{1,100}$/u.test(name.trim())) throw invalid("A name has 1 to 100 characters, on one line.");
  if (kind === "person" && job !== null) throw invalid("Only an agent has a function.");
  if (kind === "agent" && role === "admin") throw invalid("An agent cannot be an admin.");
  if (kind === "agent" && !/^[\p{L}\p{N}_-]{1,40}$/u.test(job ?? ""))
    throw invalid("An agent's function is one word, such as dev, qa or pm.");
}
