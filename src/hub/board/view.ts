import type { LinkKind } from "../data/tables/board.ts";
import type { Team } from "../data/team.ts";
import { awaitedBy } from "./blockers.ts";
import { isClaimed } from "./claims.ts";
import { pullRequestsOf } from "./pull-requests.ts";
import { reread, type Task } from "./tasks.ts";
import { PRIORITIES, type Priority } from "./workflow.ts";

/** Tasks as lists show them, without descriptions. It takes the same few queries however many there are. */
export async function viewsOf(team: Team, tasks: Task[]) {
  if (tasks.length === 0) return [];
  const { database } = team;
  const ids = tasks.map(({ id }) => id);
  const links = await database
    .selectFrom("task_links")
    .leftJoin("members", "members.id", "target")
    .select(["task_id", "task_links.kind", "target", "name", "members.kind as member_kind"])
    .where("task_id", "in", ids)
    .orderBy("target")
    .execute();
  const linksByTask = new Map(ids.map((id): [string, typeof links] => [id, []]));
  for (const link of links) linksByTask.get(link.task_id)?.push(link);
  const waits = ({ id, parent_id: parent }: Task) =>
    parent || linksByTask.get(id)?.some(({ kind }) => kind === "blocker" || kind === "question");
  const awaited = await awaitedBy(team, tasks.filter(waits));
  const { rows: facts } = await database.sql<Facts>`
    select id,
      (select count(*) from task_entries where task_id = tasks.id and kind = 'comment') as comments,
      (select count(*) from tasks as child where child.parent_id = tasks.id and child.deleted_at is null) as subtasks,
      (select name from members where members.id = claimed_by) as holder,
      (select max(id) from runs where task_id = tasks.id and outcome = 'running') as run_id
    from tasks where id in (${database.sql.join(ids)})`.execute(database);
  const factsByTask = new Map(facts.map((row) => [row.id, row]));
  const pullRequests = await pullRequestsOf(database, ids);
  const now = new Date().toISOString();

  return tasks.map((task) => {
    const linked = (wanted: LinkKind) => linksByTask.get(task.id)?.filter(({ kind }) => kind === wanted) ?? [];
    const targets = (kind: LinkKind) => linked(kind).map(({ target }) => target);
    const { comments = 0, subtasks = 0, holder = "", run_id = null } = factsByTask.get(task.id) ?? {};
    return {
      id: task.id,
      key: task.id,
      project: task.project,
      project_id: task.project_id,
      title: task.title,
      status: task.status,
      column: task.column,
      column_id: task.column_id,
      human: task.human === 1,
      priority: PRIORITIES[task.priority] as Priority,
      due_date: task.due_date,
      parent_id: task.parent_id,
      sprint_id: task.sprint_id,
      repository: task.repository,
      branch: task.branch,
      issue: task.issue,
      pull_request: pullRequests.get(task.id) ?? null,
      assignees: linked("assignee").map(({ target, name, member_kind }) => ({
        id: target,
        name: name ?? "",
        kind: member_kind ?? "person",
      })),
      labels: targets("label"),
      spec_links: targets("spec"),
      decisions: targets("decision"),
      proposed_decisions: targets("proposed"),
      attachments: targets("file"),
      blocked_by: awaited.get(task.id) ?? [],
      comment_count: comments,
      subtask_count: subtasks,
      claim: isClaimed(task, now)
        ? { member_id: task.claimed_by, name: holder, expires_at: task.claim_expires_at, run_id }
        : null,
      set_aside: task.set_aside,
      revision: task.revision,
      created_at: task.created_at,
      updated_at: task.updated_at,
    };
  });
}

interface Facts {
  id: string;
  comments: number;
  subtasks: number;
  holder: string;
  run_id: string | null;
}

export type TaskView = Awaited<ReturnType<typeof viewsOf>>[number];

/** One task as it now stands, with its description. */
export async function viewOf(team: Team, { id }: Pick<Task, "id">): Promise<TaskView & { description: string }> {
  const task = await reread(team.database, id);
  const [view] = await viewsOf(team, [task]);
  return { ...(view as TaskView), description: task.description };
}
