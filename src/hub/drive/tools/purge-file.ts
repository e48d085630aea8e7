import * as v from "valibot";
import { quoteLine } from "../../../core/tools/quote.ts";
import { PrecedentError } from "../../../lib/errors.ts";
import { chunksOf } from "../../data/database/chunks.ts";
import { defineHubTool } from "../../data/hub-tool.ts";
import { FILE } from "../arguments.ts";
import { dropUnused } from "../blobs.ts";
import { Drive } from "../drive.ts";

export default defineHubTool({
  description: "Erase a file or folder that is in the trash, with all its versions. Only a backup brings it back.",
  input: v.object({ file: FILE }),
  positional: ["file"],
  examples: ["plans/old.md"],
  effect: "delete",
  permission: "drive:purge",
  scope: "drive",
  peopleOnly: true,
  async run({ file }, context) {
    const drive = await Drive.locked(context);
    const { database } = drive;
    const entry = await drive.find(file, "trash");
    if (!entry) {
      throw new PrecedentError("not_found", `The trash has no ${quoteLine(file, 200)}.`, {
        guidance: "Put it there first, with delete_file.",
      });
    }
    const ids = database.selectFrom("drive_entries").select("id").where(drive.branch(entry));
    const versions = await database
      .selectFrom("drive_versions")
      .select("blob_id")
      .where("entry_id", "in", ids)
      .execute();
    await database.deleteFrom("task_links").where("kind", "=", "file").where("target", "in", ids).execute();
    await database.deleteFrom("drive_entries").where(drive.branch(entry)).execute();
    for (const blobs of chunksOf(versions.flatMap(({ blob_id }) => blob_id ?? []))) await dropUnused(database, blobs);
    await drive.announce(entry);
    return { status: "ok", path: entry.path };
  },
  text: ({ path }) => `Erased ${quoteLine(path)}.`,
});
