import { conflictId, conventionId, memoryId, proposalNumber, times } from "./made-up-record.ts";
import { after, type Inputs, nothing, query, type Scene } from "./scene.ts";

// The first of each kind is left for the tools that read.
const memory = ({ next }: Scene) => ({ id: memoryId(1 + next("memory")) });
const convention = ({ next }: Scene) => ({ id: conventionId(1 + next("convention")) });
const decision = ({ next }: Scene) => 3 + next("decision");
const proposal = ({ size, next }: Scene) => ({ decision: proposalNumber(size, 1 + next("proposal")) });
const newMemory = ({ prose }: Scene) => ({ title: prose.words(5), content: prose.sentences(4) });
const artifact = () => ({ change_name: "change-1", kind: "design" });
const capability = () => ({ capability: "capability-1" });
const proposedTriggers = ({ size, next }: Scene) => ({ decisions: [String(proposalNumber(size, next("triggers")))] });

export const RECORD_INPUTS: Inputs = {
  check_decision: ({ prose }) => ({ proposed_approach: prose.sentences(1) }),
  check_diff: ({ prose }) => ({
    diff: times(5, (index) => {
      const path = `src/${prose.words(1)}/new-${index}.ts`;
      const lines = times(20, () => `+const ${prose.words(1)} = "${prose.words(4)}";\n`).join("");
      return `diff --git a/${path} b/${path}\n--- /dev/null\n+++ b/${path}\n@@ -0,0 +1,20 @@\n${lines}`;
    }).join(""),
  }),
  get_context: nothing,
  get_decision: () => ({ number: 2 }),
  show_decision: () => ({ decision: 2 }),
  search_decisions: query,
  list_decisions: nothing,
  diff_since_last_session: nothing,
  get_raw_file: () => ({ path: "stack.md" }),
  get_graph: nothing,
  inbox: nothing,
  propose_decision: ({ prose }) => ({ title: `Use ${prose.words(5)}`, rationale: prose.sentences(8) }),
  annotate_decision: ({ prose }) => ({ decision: 2, rule: prose.sentences(1), applies_when: [prose.words(6)] }),
  annotate_decisions: ({ prose }) => ({
    annotations: [2, 3, 4].map((decision) => ({ decision, rule: prose.sentences(1), applies_when: [prose.words(6)] })),
  }),
  record_decision: ({ prose }) => ({
    title: `Use ${prose.words(5)}`,
    context: prose.sentences(2),
    options_considered: [prose.words(2), prose.words(2)],
    decision: prose.sentences(1),
    rationale: prose.sentences(4),
  }),
  note: ({ prose }) => ({ text: prose.sentences(1) }),
  flag_question: ({ prose }) => ({ question: `${prose.words(10)}?` }),
  dismiss_question: async ({ call, prose }) => ({
    targets: [/Q\d+/.exec(JSON.stringify(await call("flag_question", { question: `${prose.words(10)}?` })))?.[0]],
  }),
  reopen_question: async ({ call, prose }) => {
    const id = /Q\d+/.exec(JSON.stringify(await call("flag_question", { question: `${prose.words(10)}?` })))?.[0];
    await call("dismiss_question", { targets: [id] });
    return { id };
  },
  list_questions: nothing,
  update_state: ({ prose }) => ({ delta: prose.sentences(3) }),
  update_stack: ({ prose }) => ({ content: `# Stack\n\n- **${prose.words(2)}**\n` }),
  share_context: ({ prose, fresh }) => ({
    slug: fresh(),
    content: prose.sentences(20),
    pointer_kind: "brief",
    summary: prose.words(6),
  }),
  approve: proposal,
  reject: (scene) => ({ ...proposal(scene), reason: scene.prose.sentences(1) }),
  approve_triggers: proposedTriggers,
  reject_triggers: proposedTriggers,
  edit_proposal: ({ size, prose }) => ({ decision: proposalNumber(size, 0), rationale: prose.sentences(8) }),
  retire: (scene) => ({ decision: decision(scene) }),

  list_versions: nothing,
  async show_version({ call, prose }) {
    await call("update_stack", { content: prose.sentences(2) });
    const { versions } = await call<{ versions: { version: number }[] }>("list_versions", { limit: 1 });
    return { version: versions[0]?.version, path: "stack.md" };
  },
  async restore({ call, prose }) {
    await call("update_stack", { content: prose.sentences(2) });
    return { target: "stack.md" };
  },
  async undo({ call, prose }) {
    await call("update_stack", { content: prose.sentences(2) });
    return { target: "stack.md" };
  },
  async purge({ call, fresh }) {
    const secret = `leaked-${fresh()}`;
    await call("store_memory", { content: `It was ${secret}.` });
    return { secret };
  },
  discover: nothing,
  record_finding: ({ prose }) => ({ finding: "Redis", title: prose.words(6), reason: prose.sentences(2) }),
  dismiss_finding: () => ({ finding: "Redis" }),
  list_rules: nothing,
  why: nothing,
  try_triggers: ({ prose }) => ({ request: prose.sentences(1), command: "npm install redis", path: "src/new.ts" }),
  mark_wrong: async ({ call }) => ({ hit: (await call<{ hits: { id: string }[] }>("why", {})).hits[0]?.id }),
  list_conflicts: nothing,
  resolve_conflict: ({ next }) => ({ id: conflictId(next("conflict")), keep: "pushed" }),

  search_memories: query,
  global_search: query,
  list_memories: nothing,
  get_memory: () => ({ id: memoryId(0) }),
  store_memory: newMemory,
  update_memory: ({ prose }) => ({ id: memoryId(0), content: prose.sentences(4) }),
  archive_memory: memory,
  restore_memory: after("archive_memory", memory),
  pin_memory: memory,
  unpin_memory: after("pin_memory", memory),
  promote_memory: memory,
  merge_memories: (scene) => ({ target_id: memory(scene).id, source_ids: [memory(scene).id] }),
  delete_memory: (scene) => ({ ...memory(scene), confirm: true }),
  find_duplicate_memories: nothing,
  health_check: nothing,
  export_all_data: nothing,
  import_memories: (scene) => ({ memories: times(3, () => newMemory(scene)) }),
  import_all_data: (scene) => ({ data: { memories: times(3, () => newMemory(scene)) } }),

  list_conventions: nothing,
  get_convention: () => ({ id: conventionId(0) }),
  store_convention: ({ prose }) => ({ content: prose.sentences(1) }),
  update_convention: ({ prose }) => ({ id: conventionId(0), content: prose.sentences(1) }),
  archive_convention: convention,
  restore_convention: after("archive_convention", convention),
  delete_convention: (scene) => ({ ...convention(scene), confirm: true }),
  import_conventions_from_text: ({ prose }) => ({ text: `## ${prose.words(3)}\n\n${prose.sentences(2)}\n` }),

  get_sdd_artifact: artifact,
  get_sdd_artifact_by_key: artifact,
  get_sdd_change: () => ({ change_name: "change-1" }),
  get_sdd_spec: capability,
  get_sdd_spec_by_capability: capability,
  list_sdd_changes: nothing,
  list_sdd_specs: nothing,
  search_sdd_artifacts: query,
  save_sdd_artifact: ({ prose }) => ({ ...artifact(), content: prose.sentences(20) }),
  save_sdd_spec: ({ prose }) => ({ ...capability(), content: prose.sentences(20) }),
  update_sdd_change: ({ prose }) => ({ change_id: "change-1", title: prose.words(4) }),
  link_sdd_change_memory: (scene) => ({ change_id: "change-1", memory_id: memory(scene).id }),

  locate_code: query,
  search_code: query,
  get_symbol_context: () => ({ file_path: "src/part-1/file-1.ts", symbol: "step5" }),
};
