import * as v from "valibot";
import { described, parseInput } from "../../../core/tools/arguments.ts";
import { defineTool } from "../../../core/tools/tool.ts";
import { EXPORT, memoriesIn, scopesIn } from "../exported.ts";
import { MEMORIES } from "../kinds.ts";
import { importedText } from "../saved.ts";

export default defineTool({
  description: "Save many memories at once. Those that are here already are skipped.",
  input: v.object({
    memories: described(
      v.array(v.record(v.string(), v.unknown())),
      "Each with content, and any other field of a memory",
    ),
  }),
  positional: ["memories"],
  examples: ["@memories.json"],
  effect: "write",
  permission: "memory:write",
  worksAnywhere: true,
  writes: (input) => ({ scopes: scopesIn(parseInput(EXPORT, input)) }),
  async run(input, context) {
    const { importEntries } = await import("../importing.ts");
    return importEntries(context, MEMORIES, memoriesIn(parseInput(EXPORT, input)));
  },
  text: (imported) => importedText(MEMORIES, imported),
});
