import * as v from "valibot";
import { quoteLine } from "../../../core/tools/quote.ts";
import { REMOVE, TASK } from "../../board/arguments.ts";
import { annotateTask } from "../../board/editing.ts";
import { changeLinks } from "../../board/links.ts";
import { requireScope } from "../../data/access.ts";
import { defineHubTool } from "../../data/hub-tool.ts";
import { FILE, WRITES_DRIVE } from "../arguments.ts";
import { Drive, summaryOf } from "../drive.ts";

export default defineHubTool({
  ...WRITES_DRIVE,
  description: "Attach a file or folder of the drive to a task of the same project.",
  input: v.object({ task_id: TASK, file: FILE, remove: REMOVE }),
  positional: ["task_id", "file"],
  examples: ["APP-12 designs/checkout.png", "APP-12 designs/checkout.png --remove"],
  async run({ task_id: key, file, remove }, context) {
    requireScope(context.actor, "board", "Attaching a file");
    const { board, task } = await annotateTask(context, key);
    const drive = new Drive(context, task.project_id);
    const trashed = remove && !(await drive.find(file)) ? await drive.find(file, "trash") : undefined;
    const entry = trashed ?? (await drive.require(file));
    await changeLinks(board, task, "file", [entry.id], remove);
    return { status: "ok", task_id: task.id, file: summaryOf(entry) };
  },
  text: ({ task_id: key, file }, { remove }) =>
    `${quoteLine(file.path)} is ${remove ? "no longer " : ""}attached to ${key}.`,
});
