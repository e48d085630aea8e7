import * as v from "valibot";
import { quoteLine } from "../../../core/tools/quote.ts";
import { Refusal } from "../../../lib/errors.ts";
import { changeName } from "../../../record/specs/arguments.ts";
import { findChange } from "../../../record/specs/changes.ts";
import { SPECS } from "../../../record/specs/kind.ts";
import { defineHubTool } from "../../data/hub-tool.ts";
import { REMOVE, TASK, WRITES } from "../arguments.ts";
import { assessmentText, changed } from "../changed.ts";
import { annotateTask } from "../editing.ts";
import { changeLinks } from "../links.ts";
import { requireTask } from "../tasks.ts";

export default defineHubTool({
  ...WRITES,
  description: "Link a task to a spec change.",
  input: v.object({ task_id: TASK, spec_change_name: changeName, remove: REMOVE }),
  positional: ["task_id", "spec_change_name"],
  examples: ["APP-12 seat-holds"],
  async run({ task_id: key, spec_change_name: name, remove }, context) {
    const project = await context.project((await requireTask(context, key)).project_id);
    const change = findChange(await context.record(project).collection(SPECS), name);
    if (!remove && !change) {
      const guidance = "list_sdd_changes names them.";
      throw new Refusal("unknown_spec", `The project has no spec change ${quoteLine(name)}.`, { guidance });
    }
    const { board, task } = await annotateTask(context, key);
    await changeLinks(board, task, "spec", [change?.name ?? name], remove);
    return changed({ board, task }, remove ? "Unlinked" : "Linked");
  },
  text: assessmentText,
});
