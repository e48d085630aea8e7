import { ADMIN } from "../../scripts/scratch-hub.ts";
import { times } from "./made-up-record.ts";
import { type Inputs, nothing, type Scene } from "./scene.ts";

export const AGENT = "agent@example.com";
/** A person's token is refused for these. */
export const AGENT_TOOLS = ["start_run", "finish_run", "report_heartbeat"];

const TASK = { task_id: "BEN-7" };
const task = () => TASK;

/** A task that is ready to start. */
async function newTask({ call, prose }: Scene, assignee = ADMIN) {
  const input = { title: prose.words(6), status: "todo", assignees: [assignee] };
  return { task_id: (await call<{ task: { id: string } }>("create_task", input)).task.id };
}

async function claimed(scene: Scene) {
  const input = await newTask(scene);
  return { ...input, claim_id: (await scene.call<{ claim: { id: string } }>("claim_task", input)).claim.id };
}

async function newSprint({ call, fresh }: Scene) {
  return { sprint_id: (await call<{ sprint: { id: string } }>("create_sprint", { name: fresh() })).sprint.id };
}

export const BOARD_INPUTS: Inputs = {
  get_board: nothing,
  list_tasks: nothing,
  list_my_tasks: nothing,
  get_task: task,
  get_task_context: task,
  explain_task: task,
  create_task: ({ prose }) => ({ title: prose.words(6), description: prose.sentences(3) }),
  update_task: ({ prose }) => ({ ...TASK, description: prose.sentences(3) }),
  move_task: ({ next }) => ({ ...TASK, column: next("move") % 2 ? "Backlog" : "Todo" }),
  assign_task: ({ next }) => ({ task_id: `BEN-${10 + next("assignment")}`, user_ids: [ADMIN] }),
  add_task_comment: ({ prose }) => ({ ...TASK, body: prose.sentences(2) }),
  add_task_label: ({ fresh }) => ({ ...TASK, label: fresh() }),
  link_task_spec: ({ next }) => ({ task_id: `BEN-${10 + next("spec link")}`, spec_change_name: "change-1" }),
  link_task_decision: ({ next }) => ({ task_id: `BEN-${10 + next("decision link")}`, decision: "D2" }),
  block_task: ({ next }) => ({ task_id: `BEN-${50 + next("block")}`, on: [TASK.task_id] }),
  async resolve_tasks_for_spec(scene) {
    const input = { spec_change_name: "change-2" };
    await scene.call("link_task_spec", { ...(await newTask(scene)), ...input });
    return input;
  },
  delete_task: async (scene) => ({ ...(await newTask(scene)), confirm: true }),
  async restore_task(scene) {
    const input = await newTask(scene);
    await scene.call("delete_task", { ...input, confirm: true });
    return input;
  },
  get_workflow: nothing,
  async set_workflow({ call, fresh }) {
    const { columns } = await call<{ columns: { id: string; name: string; status: string }[] }>("get_workflow", {});
    const kept = columns.map(({ id, name, status }) => ({ id, status, name: status === "done" ? fresh() : name }));
    return { columns: kept };
  },
  list_sprints: nothing,
  create_sprint: ({ fresh }) => ({ name: fresh() }),
  update_sprint: async (scene) => ({ ...(await newSprint(scene)), goal: scene.prose.words(8) }),
  delete_sprint: async (scene) => ({ ...(await newSprint(scene)), confirm: true }),
  create_sprint_retrospective: async (scene) => ({ ...(await newSprint(scene)), went_well: scene.prose.sentences(2) }),

  get_agent_queue: nothing,
  claim_task: newTask,
  renew_claim: claimed,
  release_task: claimed,
  record_pull_request: async (scene) => ({
    ...(await newTask(scene, AGENT)),
    url: "https://forge.example/pull/7",
    number: 7,
  }),
  list_pull_requests: () => ({}),
  start_run: (scene) => newTask(scene, AGENT),
  list_branch_writes: () => ({ run_id: "none" }),
  async finish_run(scene) {
    const { run_id } = await scene.asAgent("start_run", await newTask(scene, AGENT));
    return { run_id, outcome: "completed", commits: 1, decisions: times(3, (index) => `D${index + 2}`) };
  },
  report_heartbeat: () => ({ supervisor_id: "bench" }),
  list_supervisors: nothing,
  report_usage: () => ({ ...TASK, model: "made-up", tokens_in: 1000, tokens_out: 100 }),
  get_usage_summary: nothing,
};
