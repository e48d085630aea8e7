import { quoteLine } from "../../core/tools/quote.ts";
import { Refusal } from "../../lib/errors.ts";
import type { TeamDatabase } from "../data/database/team-database.ts";
import { nameKey } from "../data/projects.ts";
import type { Member } from "../data/tables/team.ts";
import type { Board } from "./board.ts";
import { endClaim } from "./claims.ts";
import { linksOf, setLinks } from "./links.ts";
import { addEntry, reviseTask, type Task } from "./tasks.ts";

/** Those who can see the project and are not disabled. */
export function membersOf(database: TeamDatabase, projectId: string): Promise<Member[]> {
  const joined = database.selectFrom("memberships").select("member_id").where("project_id", "=", projectId);
  return database
    .selectFrom("members")
    .selectAll()
    .where("disabled_at", "is", null)
    .where((is) => is("role", "=", "admin").or("id", "in", joined))
    .orderBy("name")
    .execute();
}

/** By id, email, a name that only one has, or `me`. */
export function memberAmong(members: Member[], reference: string, caller: Member | undefined): Member {
  const wanted = nameKey(reference);
  const exact = members.find(({ id, email }) => id === (wanted === "me" ? caller?.id : reference) || email === wanted);
  const [member, duplicate] = exact ? [exact] : members.filter(({ name }) => nameKey(name) === wanted);
  if (member && !duplicate) return member;
  const problem = duplicate ? "Several members are called" : "The project has no member";
  throw new Refusal("invalid_assignee", `${problem} ${quoteLine(reference, 100)}.`, {
    guidance: "Name one by email or id. list_members gives them.",
  });
}

/** `none` stands for nobody. A person who takes the task from the one who holds it also ends their claim. */
export async function assign(
  board: Board,
  task: Task,
  references: string[],
  how: "replace" | "add" | "remove" = "replace",
): Promise<void> {
  const { database, projectId, member } = board;
  const members = await membersOf(database, projectId);
  const named = references.filter((one) => nameKey(one) !== "none").map((one) => memberAmong(members, one, member));
  const before = await linksOf(database, task, "assignee");
  const kept = how === "replace" ? [] : members.filter((one) => before.includes(one.id) && !named.includes(one));
  const chosen = how === "remove" ? kept : [...kept, ...named];
  const ids = chosen.map(({ id }) => id);
  if (!(await setLinks(board, task, "assignee", ids))) return;
  const names = [...new Set(chosen)].map(({ name }) => name).join(", ");
  // Taking a task for oneself hands nothing over, so it does not make a run productive.
  const kind = ids.includes(member?.id ?? "") && ids.length === 1 ? "edit" : "assignment";
  await addEntry(board, task, kind, names ? `assigned it to ${names}` : "unassigned it");
  await reviseTask(board, task, "task.assigned");
  const holder = task.claim_id && task.claimed_by;
  const isTaken = holder && !ids.includes(holder) && (ids.length > 0 || before.includes(holder));
  if (isTaken && member?.kind === "person" && holder !== member.id) await endClaim(board, task, "cancelled");
}
