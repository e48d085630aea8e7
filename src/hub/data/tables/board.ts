export type TaskStatus = "backlog" | "todo" | "in_progress" | "in_review" | "done" | "cancelled";
/**
 * `shown` is a decision in the brief of one of its runs, and `proposed` one that came of such a run. It waits for each
 * `blocker`, a task, and each `question`.
 */
export type LinkKind =
  "assignee" | "label" | "spec" | "decision" | "shown" | "proposed" | "blocker" | "question" | "file";

export interface BoardTables {
  /** Made by a project's first change to its board. `version` counts changes, and `tasks` the keys given out. */
  boards: { project_id: string; prefix: string; tasks: number; version: number };
  board_columns: {
    project_id: string;
    id: string;
    name: string;
    status: TaskStatus;
    /** The function of the agents that take its unassigned tasks. */
    owner: string | null;
    human: number;
    position: number;
  };
  sprints: {
    id: string;
    project_id: string;
    name: string;
    goal: string | null;
    status: "planned" | "active" | "completed";
    starts_at: string | null;
    ends_at: string | null;
    /** As they stood when it was completed, since its tasks then move on. Null until then. */
    task_count: number | null;
    finished_count: number | null;
    created_at: string;
  };
  retrospectives: {
    id: string;
    sprint_id: string;
    member_id: string;
    went_well: string | null;
    went_wrong: string | null;
    action_items: string | null;
    created_at: string;
  };
  tasks: {
    /** Its key, such as `APP-12`, which no other task on the hub has. */
    id: string;
    project_id: string;
    number: number;
    column_id: string;
    /** The lowest is at the top of its column. */
    position: number;
    title: string;
    description: string;
    /** From 0, low, to 3, urgent. */
    priority: number;
    due_date: string | null;
    parent_id: string | null;
    sprint_id: string | null;
    repository: string | null;
    branch: string | null;
    /** The address of the issue that it came from. */
    issue: string | null;
    /** Counts the changes that an agent should look at. A claim, a run and an agent's comment are none. */
    revision: number;
    /** The revision that a person's last change made. */
    attended: number;
    /** The board's version at its last change of any kind. */
    version: number;
    /** Why it waits for a person. */
    set_aside: string | null;
    claim_id: string | null;
    claimed_by: string | null;
    claim_expires_at: string | null;
    created_by: string;
    created_at: string;
    updated_at: string;
    deleted_at: string | null;
  };
  task_links: { task_id: string; kind: LinkKind; target: string };
  /** A task's own is its newest. */
  pull_requests: {
    id: string;
    task_id: string;
    url: string;
    number: number;
    state: "open" | "merged" | "closed";
    /** Who merged or closed it, as the forge calls them. */
    ended_by: string | null;
    /** Its merge has finished the task, and cannot do so again. */
    settled: number;
  };
  /** What was said about a task, and what was done to it. */
  task_entries: {
    id: string;
    task_id: string;
    member_id: string | null;
    kind: "comment" | "move" | "assignment" | "edit";
    body: string;
    /** For an agent's comment, the revision that it thereby finished with. */
    answers: number | null;
    /** The run whose model made it. */
    run_id: string | null;
    created_at: string;
  };
  runs: {
    id: string;
    task_id: string;
    member_id: string;
    claim_id: string;
    token_id: string;
    /** The task's, when the run started. */
    revision: number;
    host: string | null;
    board_only: number;
    /** What it may spend, which other runs cannot have while it lasts. Null for a run without a budget. */
    allowed_dollars: number | null;
    allowed_tokens: number | null;
    outcome: "running" | "completed" | "failed" | "timeout" | "over_budget" | "cancelled" | "lost";
    /** Null while it runs, and for a cancelled run. */
    productive: number | null;
    /** What the supervisor reported, as JSON. */
    report: string | null;
    started_at: string;
    finished_at: string | null;
  };
  /** A run's row has the run's id. */
  usage: {
    id: string;
    project_id: string;
    task_id: string | null;
    member_id: string;
    model: string | null;
    tokens_in: number;
    tokens_out: number;
    cost_usd: number;
    duration_ms: number;
    time: string;
  };
  supervisors: {
    member_id: string;
    id: string;
    project_id: string;
    machine: string | null;
    /** As JSON. Null for one that takes any task. */
    repositories: string | null;
    /** Why it starts no run, such as a spent budget. */
    paused: string | null;
    seen_at: string;
    alive_until: string;
  };
  /** Who makes the transaction under way. The row goes before the commit, so no other transaction sees it. */
  acting: { member_id: string };
}
