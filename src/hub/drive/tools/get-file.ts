import * as v from "valibot";
import { quoteLine } from "../../../core/tools/quote.ts";
import { defineHubTool } from "../../data/hub-tool.ts";
import { FILE, READS_DRIVE } from "../arguments.ts";
import { Drive, fileLine, summaryOf } from "../drive.ts";
import { sizeText } from "../size.ts";

const MAX_VERSIONS = 200;

export default defineHubTool({
  ...READS_DRIVE,
  description: "Describe a file of the drive: its type, size, hash and versions. read_file gives its content.",
  input: v.object({ file: FILE }),
  positional: ["file"],
  examples: ["plans/q3.md"],
  async run({ file }, context) {
    const drive = await Drive.of(context);
    const entry = await drive.require(file);
    const rows = await drive.versionsOf(entry).orderBy("version", "desc").limit(MAX_VERSIONS).execute();
    const versions = rows.map(({ version, size, hash, author, updated_at }) => ({
      version,
      size,
      hash,
      author,
      updated_at,
    }));
    return { file: summaryOf(entry), versions };
  },
  text: ({ file, versions }) =>
    [
      fileLine(file),
      `id ${file.id}${file.hash ? `, ${file.media_type}, SHA-256 ${file.hash}` : ""}`,
      ...versions.map(
        ({ version, size, author, updated_at }) =>
          `- version ${version} [${sizeText(size)}] by ${quoteLine(author ?? "")}, ${updated_at}`,
      ),
    ].join("\n"),
});
