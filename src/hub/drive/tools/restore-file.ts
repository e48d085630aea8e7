import * as v from "valibot";
import { described, filledText } from "../../../core/tools/arguments.ts";
import { quoteLine } from "../../../core/tools/quote.ts";
import { PrecedentError } from "../../../lib/errors.ts";
import { defineHubTool } from "../../data/hub-tool.ts";
import { FILE, VERSION, WRITES_DRIVE } from "../arguments.ts";
import type { Content } from "../blobs.ts";
import { Drive, fileLine, summaryOf } from "../drive.ts";
import { moveEntry } from "../move.ts";
import { cleanPath, MAX_PATH_LENGTH } from "../paths.ts";
import { saveFile } from "../save.ts";

export default defineHubTool({
  ...WRITES_DRIVE,
  description: "Bring a file or folder back from the trash. With `version`, make that version of a file its newest.",
  input: v.object({
    file: FILE,
    to: v.optional(described(filledText(MAX_PATH_LENGTH), "Another path than the one that it was deleted from")),
    version: VERSION,
  }),
  positional: ["file"],
  examples: ["plans/old.md", "plans/q3.md --version 2"],
  async run({ file: reference, to, version }, context) {
    const drive = await Drive.locked(context);
    if (version !== undefined) {
      const { path, blob_id, size, hash, is_text } = await drive.fileAt(reference, version);
      const content = { blob_id, size, hash, is_text } as Content;
      return { status: "ok", file: (await saveFile(drive, path, content, (await drive.at(path))?.version)).file };
    }
    const entry = await drive.find(reference, "trash");
    if (!entry) {
      throw new PrecedentError("not_found", `The trash has no ${quoteLine(reference, 200)}.`, {
        guidance: "list_files with `trash` shows what it has.",
      });
    }
    return { status: "ok", file: summaryOf(await moveEntry(drive, entry, cleanPath(to ?? entry.path))) };
  },
  text: ({ file }) => `Restored ${fileLine(file)}`,
});
