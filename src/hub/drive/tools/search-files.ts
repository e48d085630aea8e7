import * as v from "valibot";
import { described, filledText, integer, text } from "../../../core/tools/arguments.ts";
import { quoteLine } from "../../../core/tools/quote.ts";
import { defineHubTool } from "../../data/hub-tool.ts";
import { READS_DRIVE } from "../arguments.ts";
import { Drive, fileLine } from "../drive.ts";
import { cleanPath, MAX_PATH_LENGTH } from "../paths.ts";

export default defineHubTool({
  ...READS_DRIVE,
  description: "Search the drive by name, and in the first megabyte of each text file.",
  input: v.object({
    query: filledText(1000),
    folder: v.optional(described(text(MAX_PATH_LENGTH), "Only below this one")),
    limit: v.optional(integer(1, 40), 10),
  }),
  positional: ["query"],
  examples: ['"refund policy"'],
  async run({ query, folder = "", limit }, context) {
    const drive = await Drive.of(context);
    const within = cleanPath(folder) === "" ? undefined : await drive.require(folder, "folder");
    const { searchFiles } = await import("../search.ts");
    return { files: await searchFiles(drive, query, limit, within) };
  },
  text: ({ files }) =>
    files.map((hit) => `- ${fileLine(hit)}${hit.excerpt && `\n  ${quoteLine(hit.excerpt)}`}`).join("\n") ||
    "No file matches.",
});
