import type { ProfileName } from "../../core/projects/settings.ts";
import { isForModels, type Tool } from "../../core/tools/tool.ts";
import { HUB_TOOL_NAMES, loadTools, TOOL_NAMES } from "./catalog.ts";

const CORE = [
  "check_decision",
  "check_diff",
  "get_context",
  "get_decision",
  "search_decisions",
  "list_decisions",
  "diff_since_last_session",
  "get_raw_file",
  "propose_decision",
  "flag_question",
  "update_state",
  "update_stack",
  "share_context",
  "store_memory",
  "search_memories",
  "get_memory",
];

const ONLY_CONTEXT = [
  "check_decision",
  "get_decision",
  "record_decision",
  "get_context",
  "search_memories",
  "list_memories",
  "get_memory",
  "store_memory",
  "update_memory",
  "promote_memory",
  "list_conventions",
  "store_convention",
  "list_projects",
  "list_clients",
  "locate_code",
  "search_code",
  "get_symbol_context",
];

const SPECS = [
  "save_sdd_artifact",
  "get_sdd_artifact",
  "get_sdd_artifact_by_key",
  "search_sdd_artifacts",
  "list_sdd_changes",
  "get_sdd_change",
  "update_sdd_change",
  "link_sdd_change_memory",
  "save_sdd_spec",
  "get_sdd_spec",
  "get_sdd_spec_by_capability",
  "list_sdd_specs",
];

const TASKS = [
  "list_my_tasks",
  "list_tasks",
  "get_task",
  "create_task",
  "update_task",
  "assign_task",
  "add_task_comment",
  "add_task_label",
  "link_task_spec",
  "resolve_tasks_for_spec",
  "move_task",
  "claim_task",
  "release_task",
  "get_workflow",
  "report_usage",
  "get_usage_summary",
];

interface Profile {
  /** Absent for the whole catalog. Names rather than marks on the tools, so that only those offered are loaded. */
  names?: string[];
  readOnly?: true;
}

const PROFILES = {
  core: { names: CORE },
  only_context: { names: ONLY_CONTEXT },
  essential: { names: [...CORE, "annotate_decision", ...ONLY_CONTEXT, ...SPECS, ...TASKS] },
  full: {},
  reduced_readonly: { readOnly: true },
} satisfies Record<ProfileName, Profile>;

/** The tools that a model may reach under a profile, in the catalog's order. The hub's come only with a link to one. */
export async function toolsOf(
  profile: ProfileName,
  narrow: (tool: Tool) => boolean,
  isLinked = false,
): Promise<Map<string, Tool>> {
  const { names = TOOL_NAMES, readOnly }: Profile = PROFILES[profile];
  const tools = [...(await loadTools(names.filter((name) => isLinked || !HUB_TOOL_NAMES.includes(name))))];
  // A person's login may open `manage`, which the hub itself never offers to a model.
  const forModels = tools.filter(
    ([, tool]) => isForModels(tool) && tool.scope !== "manage" && (isLinked || !tool.needsHub),
  );
  return new Map(forModels.filter(([, tool]) => narrow(tool) && (!readOnly || tool.effect === "read")));
}
