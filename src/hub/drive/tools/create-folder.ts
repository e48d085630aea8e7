import * as v from "valibot";
import { defineHubTool } from "../../data/hub-tool.ts";
import { PATH, WRITES_DRIVE } from "../arguments.ts";
import { Drive, fileLine, summaryOf } from "../drive.ts";
import { cleanPath } from "../paths.ts";
import { ensureFolder } from "../save.ts";

export default defineHubTool({
  ...WRITES_DRIVE,
  description: "Make a folder in the drive, unless it is there already.",
  input: v.object({ path: PATH }),
  positional: ["path"],
  examples: ["designs/checkout"],
  async run({ path }, context) {
    const drive = await Drive.locked(context);
    const folder = await drive.require(await ensureFolder(drive, cleanPath(path)));
    await drive.announce(folder);
    return { status: "ok", file: summaryOf(folder) };
  },
  text: ({ file }) => `The drive has ${fileLine(file)}`,
});
