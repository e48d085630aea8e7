import * as v from "valibot";
import { described, flag, integer } from "../../../core/tools/arguments.ts";
import { MAX_REPLY_LENGTH, quoteBlock, quoteLine } from "../../../core/tools/quote.ts";
import { PrecedentError } from "../../../lib/errors.ts";
import { defineHubTool } from "../../data/hub-tool.ts";
import { FILE, READS_DRIVE, VERSION } from "../arguments.ts";
import { bytesOf, textOf } from "../blobs.ts";
import { Drive, fileLine, summaryOf } from "../drive.ts";

const MAX_BYTES = 1024 * 1024;
const LONGEST_CHARACTER = 4;

export default defineHubTool({
  ...READS_DRIVE,
  description: "Read a file of the drive, or a range of its bytes.",
  input: v.object({
    file: FILE,
    version: VERSION,
    offset: v.optional(described(integer(0), "In bytes"), 0),
    length: v.optional(described(integer(LONGEST_CHARACTER, MAX_BYTES), "In bytes"), 24_000),
    base64: flag("For a file that is not text"),
  }),
  positional: ["file"],
  examples: ["plans/q3.md", "build.log --offset 24000"],
  async run({ file: reference, version, offset, length, base64 }, context) {
    const file = await (await Drive.of(context)).fileAt(reference, version);
    const end = Math.min(file.size, offset + length);
    const bytes = await bytesOf(context.database, file.blob_id, offset, end);
    // A range of text starts and ends between characters.
    const skipped =
      base64 || offset === 0
        ? 0
        : Math.max(
            0,
            bytes.findIndex((byte) => byte >> 6 !== 2),
          );
    const content = base64 ? bytes.toString("base64") : textOf(bytes.subarray(skipped), end < file.size);
    if (content === undefined) {
      throw new PrecedentError("not_text", `${quoteLine(file.path)} is not text in UTF-8.`, {
        guidance: "Pass base64, or fetch it with `precedent drive download`.",
      });
    }
    const next = base64 ? end : offset + skipped + Buffer.byteLength(content);
    return { file: summaryOf(file), offset: offset + skipped, content, next_offset: next < file.size ? next : null };
  },
  text({ file, offset, content, next_offset: next }, { base64 }) {
    const maxLength = MAX_REPLY_LENGTH - 2000;
    const bytesIn = (length: number) => Buffer.byteLength(content.slice(0, length), base64 ? "base64" : "utf8");
    const block = quoteBlock(content, { maxLength, rest: (shown) => `pass offset ${offset + bytesIn(shown)}` });
    const more =
      next !== null && content.length <= maxLength ? `\n(${file.size - next} more bytes: pass offset ${next})` : "";
    return `${fileLine(file)}\n${block}${more}`;
  },
});
