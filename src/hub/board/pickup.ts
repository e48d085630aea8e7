import { quoteLine } from "../../core/tools/quote.ts";
import type { TeamDatabase } from "../data/database/team-database.ts";
import { nameKey } from "../data/projects.ts";
import type { Member } from "../data/tables/team.ts";
import type { Team } from "../data/team.ts";
import { membersOf } from "./assignees.ts";
import { columnsOf } from "./board.ts";
import { linkedTo } from "./links.ts";
import { supervisorsOf } from "./supervisors.ts";
import { fewTasksIn, type Task } from "./tasks.ts";
import { type TaskView, viewOf, viewsOf } from "./view.ts";
import { FINISHED } from "./workflow.ts";

export interface Obstacle {
  code: string;
  reason: string;
}

export interface Pickup extends Obstacle {
  /** An agent with a live supervisor will take it. */
  ready: boolean;
  /** The name of an agent that would take it, if only its supervisor were running. */
  agent?: string;
  agent_email?: string;
}

const QUEUE_PAGE = 200;

/** What keeps every agent from the task, a claim apart. */
export function obstacleTo(task: TaskView): Obstacle | undefined {
  if (FINISHED.includes(task.status)) return { code: "finished", reason: "It is finished." };
  if (task.human) return { code: "human_column", reason: `It waits for a person in ${quoteLine(task.column)}.` };
  if (task.set_aside)
    return { code: "set_aside", reason: `It was set aside: ${task.set_aside} A person's comment or edit resumes it.` };
  if (task.blocked_by.length > 0) return { code: "blocked", reason: `It waits for ${task.blocked_by.join(", ")}.` };
  return undefined;
}

/** An assignee beats the column's owner. */
function isMeantFor(agent: Member, { assignees }: TaskView, owner: string | null): boolean {
  return assignees.length > 0 ? assignees.some(({ id }) => id === agent.id) : owner === agent.function;
}

/** The agents who have commented since the task last changed, and so are finished with it. */
async function answeredBy(database: TeamDatabase, task: Task): Promise<(string | null)[]> {
  const comments = database.selectFrom("task_entries").select("member_id").where("task_id", "=", task.id);
  return (await comments.where("answers", "=", task.revision).execute()).map(({ member_id: id }) => id);
}

/** Why this agent should not start a run on the task, a claim apart. */
export async function obstacleFor(team: Team, agent: Member, task: Task): Promise<Obstacle | undefined> {
  const view = await viewOf(team, task);
  const general = obstacleTo(view);
  if (general) return general;
  if (!isMeantFor(agent, view, task.owner)) return { code: "not_yours", reason: "It is not meant for you." };
  const hasAnswered = (await answeredBy(team.database, task)).includes(agent.id);
  return hasAnswered ? { code: "answered", reason: "You have commented since it last changed." } : undefined;
}

/** The tasks that the agent should take, the most urgent first and then in the board's order. */
export async function queueOf(
  team: Team,
  agent: Member,
  projectId: string,
  { repositories, limit }: { repositories?: string[]; limit: number },
): Promise<TaskView[]> {
  const { database } = team;
  const open = (await columnsOf(database, projectId)).filter(
    ({ human, status }) => !human && !FINISHED.includes(status),
  );
  if (open.length === 0) return [];
  const owned = open.filter(({ owner }) => owner !== null && owner === agent.function).map(({ id }) => id);
  const inOwned = database
    .selectFrom("tasks")
    .select("id as task_id")
    .where("project_id", "=", projectId)
    .where("column_id", "in", ["", ...owned]);
  // This only narrows the search. The rules are those above.
  const candidates = fewTasksIn(database, [projectId])
    .where("tasks.id", "in", linkedTo(database, "assignee", agent.id).unionAll(inOwned))
    .where(
      "column_id",
      "in",
      open.map(({ id }) => id),
    )
    .where("set_aside", "is", null)
    .where(({ not, exists, selectFrom }) => {
      const entries = selectFrom("task_entries").select("task_id").whereRef("task_id", "=", "tasks.id");
      return not(exists(entries.where("member_id", "=", agent.id).whereRef("answers", "=", "tasks.revision")));
    })
    .orderBy("priority", "desc")
    .orderBy("tasks.position")
    .orderBy("number");
  const queue: TaskView[] = [];
  for (let offset = 0, size = limit; queue.length < limit; offset += size, size = QUEUE_PAGE) {
    const tasks = await candidates.limit(size).offset(offset).execute();
    const isTakeable = (view: TaskView, index: number): boolean =>
      !view.claim &&
      !obstacleTo(view) &&
      isMeantFor(agent, view, tasks[index]?.owner ?? null) &&
      serves(repositories, view);
    queue.push(...(await viewsOf(team, tasks)).filter(isTakeable));
    if (tasks.length < size) break;
  }
  return queue.slice(0, limit);
}

function serves(repositories: string[] | undefined, { repository }: TaskView): boolean {
  return !repository || !repositories || repositories.some((name) => nameKey(name) === nameKey(repository));
}

/** Whether an agent will take the task and, if none will, the first thing in the way. */
export async function pickupOf(team: Team, task: Task, view: TaskView): Promise<Pickup> {
  const { database } = team;
  const not = (code: string, reason: string): Pickup => ({ ready: false, code, reason });
  const namesOf = (members: { name: string }[]): string => members.map(({ name }) => quoteLine(name)).join(" or ");
  if (view.claim) return not("claimed", `${quoteLine(view.claim.name)} is working on it.`);
  const general = obstacleTo(view);
  if (general) return { ready: false, ...general };

  const agents = (await membersOf(database, task.project_id)).filter(
    (member) => member.kind === "agent" && member.role !== "viewer" && isMeantFor(member, view, task.owner),
  );
  if (agents.length === 0) {
    if (view.assignees.some(({ kind }) => kind === "agent"))
      return not("no_agent", `${namesOf(view.assignees)} is disabled, a viewer or no longer in the project.`);
    if (view.assignees.length > 0) return not("assigned_to_person", `It is assigned to ${namesOf(view.assignees)}.`);
    return task.owner
      ? not("no_agent", `The project has no ${task.owner} agent, and that function owns ${quoteLine(task.column)}.`)
      : not("unrouted", `It has no assignee, and no function owns ${quoteLine(task.column)}.`);
  }
  const answered = await answeredBy(database, task);
  const due = agents.filter(({ id }) => !answered.includes(id));
  if (due.length === 0) return not("answered", `${namesOf(agents)} has commented, and waits for a reply or a change.`);

  const alive = (await supervisorsOf(database, [task.project_id])).filter(
    (one) => one.alive && due.some(({ id }) => id === one.member_id),
  );
  if (alive.length === 0) {
    const reason = `No supervisor is running for ${namesOf(due)}. Start one with: precedent agent`;
    return { ...not("no_supervisor", reason), agent: due[0]?.name, agent_email: due[0]?.email };
  }
  const serving = alive.filter(({ repositories }) => serves(repositories, view));
  if (serving.length === 0)
    return not("other_repository", `No running supervisor has the repository ${quoteLine(view.repository ?? "")}.`);
  const working = serving.filter(({ paused }) => !paused);
  if (working.length === 0) return not("paused", `The supervisor has paused: ${quoteLine(serving[0]?.paused ?? "")}`);
  const takers = due.filter(({ id }) => working.some((one) => one.member_id === id));
  return { ready: true, code: "ready", reason: `${namesOf(takers)} will take it when its turn comes.` };
}
