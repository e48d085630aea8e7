import * as v from "valibot";
import { described, flag, integer, text } from "../../../core/tools/arguments.ts";
import { MAX_REPLY_LENGTH } from "../../../core/tools/quote.ts";
import { linesWithin } from "../../../lib/text.ts";
import { defineHubTool } from "../../data/hub-tool.ts";
import { READS_DRIVE } from "../arguments.ts";
import { Drive, fileLine, summaryOf } from "../drive.ts";
import { cleanPath, MAX_PATH_LENGTH } from "../paths.ts";

export default defineHubTool({
  ...READS_DRIVE,
  description: "List a folder of the project's drive, or its trash.",
  input: v.object({
    folder: v.optional(described(text(MAX_PATH_LENGTH), "A path or an id. By default the top")),
    recursive: flag("Everything below it"),
    trash: flag("What was deleted, newest first"),
    limit: v.optional(integer(1, 5000), 200),
    offset: v.optional(integer(0, 1e9), 0),
  }),
  positional: ["folder"],
  examples: ["", "plans --recursive", "--trash"],
  async run({ folder: reference = "", recursive, trash, limit, offset }, context) {
    const drive = await Drive.of(context);
    const { sql, dialect } = drive.database;
    const folder = cleanPath(reference) === "" ? undefined : await drive.require(reference, "folder");
    let query = drive.entries();
    if (trash) query = drive.everything().whereRef("trashed_with", "=", "drive_entries.id");
    if (!trash && !recursive) query = query.where("folder_key", "=", folder?.path_key ?? "");
    else if (folder) query = query.where(drive.below(folder));
    const counted = query.clearSelect().select(({ fn }) => fn.countAll<number>().as("total"));
    const { total } = await counted.executeTakeFirstOrThrow();
    if (trash || !recursive) query = query.orderBy(trash ? "trashed_at" : "drive_entries.kind", "desc");
    const byPath = dialect === "postgres" ? sql`path_key collate "C"` : sql`path_key`;
    const files = (await query.orderBy(byPath).limit(limit).offset(offset).execute()).map(summaryOf);
    return { folder: folder?.path ?? "", files, total };
  },
  text({ files, total }, { offset, trash }) {
    const lines = linesWithin(
      files.map((file) => `- ${fileLine(file)}`),
      MAX_REPLY_LENGTH - 100,
    );
    const next = offset + lines.length;
    if (next < total) lines.push(`(${total - next} more: pass offset ${next})`);
    return lines.join("\n") || (trash ? "The trash is empty." : "Nothing is there.");
  },
});
