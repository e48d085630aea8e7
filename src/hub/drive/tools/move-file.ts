import * as v from "valibot";
import { described, filledText } from "../../../core/tools/arguments.ts";
import { defineHubTool } from "../../data/hub-tool.ts";
import { FILE, WRITES_DRIVE } from "../arguments.ts";
import { Drive, fileLine, summaryOf } from "../drive.ts";
import { moveEntry } from "../move.ts";
import { cleanPath, joinPath, MAX_PATH_LENGTH, nameOf } from "../paths.ts";

export default defineHubTool({
  ...WRITES_DRIVE,
  description: "Move or rename a file or folder. It keeps its id, versions and links, and never replaces another.",
  input: v.object({
    file: FILE,
    to: described(filledText(MAX_PATH_LENGTH), "Its new path, or a folder that ends in /"),
  }),
  positional: ["file", "to"],
  examples: ["q3.md plans/", "plans archive/plans-2026"],
  async run({ file, to }, context) {
    const drive = await Drive.locked(context);
    const entry = await drive.require(file);
    const destination = cleanPath(/[/\\]$/.test(to) ? joinPath(to, nameOf(entry.path)) : to);
    return { status: "ok", file: summaryOf(await moveEntry(drive, entry, destination)) };
  },
  text: ({ file }) => `Moved to ${fileLine(file)}`,
});
