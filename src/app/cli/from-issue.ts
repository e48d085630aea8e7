import { resolve } from "node:path";
import * as v from "valibot";
import { FORGE_FLAGS } from "../../agents/forges/flags.ts";
import { described, filledText, parseInput } from "../../core/tools/arguments.ts";
import type { Tool } from "../../core/tools/tool.ts";
import { UsageError } from "../../lib/errors.ts";
import type { LocalTool } from "./command.ts";

const FLAGS = v.object({
  from_issue: v.optional(described(filledText(2000), "An issue's address or number, to read with gh or glab")),
  ...FORGE_FLAGS.entries,
});

/** `create_task` with `--from-issue`. The issue is read here, since the hub has no login to a forge. */
export function withFromIssue(tool: Tool): LocalTool {
  const { title = v.string(), ...entries } = tool.input.entries;
  return {
    ...tool,
    input: v.object({ title: v.optional(title), ...entries, ...FLAGS.entries }),
    examples: [...tool.examples, "--from-issue 412 --column Todo"],
    async prepare({ from_issue, forge, forge_url, ...input }, { cwd }) {
      const { from_issue: reference, ...flags } = parseInput(FLAGS, { from_issue, forge, forge_url });
      if (reference === undefined) {
        if (forge || forge_url) throw new UsageError("--forge and --forge-url need --from-issue.");
        return input;
      }
      const { taskFromIssue } = await import("../../agents/forges/issues.ts");
      const task = await taskFromIssue(resolve(cwd, String(input.cwd ?? "")), flags, reference);
      return { ...task, ...input, issue: task.issue };
    },
  };
}
