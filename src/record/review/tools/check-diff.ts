import * as v from "valibot";
import { described, text } from "../../../core/tools/arguments.ts";
import { defineTool } from "../../../core/tools/tool.ts";
import { reportGithub, reportMarkdown, reportSarif, reportText } from "../report-formats.ts";

export default defineTool({
  description: "Check your changes against the decisions before a commit.",
  input: v.object({
    base: v.optional(described(text(300), "All work since this git ref")),
    staged: v.optional(v.boolean()),
    diff: v.optional(described(text(100_000_000), "Check this diff instead")),
    repository: v.optional(described(text(200), "The diff's repository")),
  }),
  positional: ["diff"],
  examples: ["", "--staged", "--base origin/main --fail-on rejected --format github", "- < change.patch"],
  effect: "read",
  permission: "record:read",
  run: async (input, context) => (await import("../check-diff.ts")).checkDiff(context, input),
  text: reportText,
  formats: { markdown: reportMarkdown, github: reportGithub, sarif: reportSarif },
  failOn: { rejected: ({ rejected }) => rejected.length > 0 },
});
