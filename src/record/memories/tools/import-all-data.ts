import * as v from "valibot";
import { described, parseInput } from "../../../core/tools/arguments.ts";
import { defineTool } from "../../../core/tools/tool.ts";
import { UsageError } from "../../../lib/errors.ts";
import { conventionsIn, EXPORT, memoriesIn, scopesIn } from "../exported.ts";
import { CONVENTIONS, MEMORIES } from "../kinds.ts";
import { importedText } from "../saved.ts";

export default defineTool({
  description: "Import the memories and conventions of an export. Those that are here already are skipped.",
  input: v.object({ data: described(v.record(v.string(), v.unknown()), "What export_all_data gave") }),
  positional: ["data"],
  examples: ["@export.json"],
  effect: "write",
  permission: "convention:write",
  worksAnywhere: true,
  writes: ({ data }) => ({ scopes: scopesIn(parseInput(EXPORT, data)) }),
  async run({ data }, context) {
    if (!data.memories && !data.conventions) throw new UsageError("data holds no list of `memories` or `conventions`.");
    const exported = parseInput(EXPORT, data);
    const [memories, conventions] = [memoriesIn(exported), conventionsIn(exported)];
    if (Object.keys(data.documents ?? {}).length > 0)
      context.warn(
        "Its other documents, such as decisions, were not imported. Copy the record's folder to move those.",
      );
    const { importEntries } = await import("../importing.ts");
    return {
      memories: await importEntries(context, MEMORIES, memories),
      conventions: await importEntries(context, CONVENTIONS, conventions),
    };
  },
  text: ({ memories, conventions }) => `${importedText(MEMORIES, memories)}\n${importedText(CONVENTIONS, conventions)}`,
});
