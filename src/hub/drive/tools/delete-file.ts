import * as v from "valibot";
import { quoteLine } from "../../../core/tools/quote.ts";
import { plural } from "../../../lib/text.ts";
import { defineHubTool } from "../../data/hub-tool.ts";
import { FILE, WRITES_DRIVE } from "../arguments.ts";
import { Drive, summaryOf } from "../drive.ts";

export default defineHubTool({
  ...WRITES_DRIVE,
  effect: "delete",
  description: "Put a file, or a folder with all in it, in the trash. restore_file brings it back.",
  input: v.object({ file: FILE }),
  positional: ["file"],
  examples: ["plans/old.md"],
  async run({ file }, context) {
    const drive = await Drive.locked(context);
    const entry = await drive.require(file);
    const trashed = { trashed_with: entry.id, trashed_at: context.cause.time };
    const update = drive.database.updateTable("drive_entries").set(trashed).where(drive.branch(entry));
    const { numUpdatedRows } = await update.executeTakeFirstOrThrow();
    await drive.announce(entry);
    return { status: "ok", file: summaryOf({ ...entry, ...trashed }), contents: Number(numUpdatedRows) - 1 };
  },
  text: ({ file, contents }) =>
    `${quoteLine(file.path)} is in the trash${contents > 0 ? `, with ${plural(contents, "item")} that it held` : ""}.`,
});
