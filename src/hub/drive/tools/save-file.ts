import * as v from "valibot";
import { described, flag } from "../../../core/tools/arguments.ts";
import { Refusal } from "../../../lib/errors.ts";
import { defineHubTool } from "../../data/hub-tool.ts";
import { BASE_VERSION, PATH, WRITES_DRIVE } from "../arguments.ts";
import { writeBlob } from "../blobs.ts";
import { Drive } from "../drive.ts";
import { cleanPath } from "../paths.ts";
import { savedText, saveFile } from "../save.ts";

const MAX_BYTES = 1024 * 1024;

export default defineHubTool({
  ...WRITES_DRIVE,
  description: "Save a file of up to 1 MB in the drive. Its earlier versions are kept.",
  input: v.object({
    path: PATH,
    content: described(v.pipe(v.string(), v.maxBytes(MAX_BYTES * 1.5)), "All of it"),
    base64: flag("The content is base64"),
    base_version: BASE_VERSION,
  }),
  positional: ["path", "content"],
  examples: ["plans/q3.md - < q3.md", 'notes.txt "Call the bank" --base-version 2'],
  overwrites: true,
  async run({ path, content, base64, base_version: base }, context) {
    const drive = await Drive.locked(context);
    const bytes = base64 ? decode(content) : Buffer.from(content);
    if (bytes.length > MAX_BYTES) {
      throw new Refusal("too_large", "content may have at most 1 MB.", {
        guidance: "Send a larger file with `precedent drive upload`.",
      });
    }
    // Plain text was screened with the other arguments.
    const source = base64 ? (await import("../screening.ts")).screened(path, [bytes]) : [bytes];
    return saveFile(drive, cleanPath(path), await writeBlob(context.database, drive.projectId, source), base);
  },
  text: savedText,
});

/** Not `Buffer.from`, which passes over what it cannot read. */
function decode(base64: string): Buffer {
  try {
    return Buffer.from(atob(base64), "latin1");
  } catch {
    throw new Refusal("invalid_argument", "content is not valid base64.");
  }
}
