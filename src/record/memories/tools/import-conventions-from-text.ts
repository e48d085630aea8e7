import * as v from "valibot";
import { described, flag, parseInput, text } from "../../../core/tools/arguments.ts";
import { quoteLine } from "../../../core/tools/quote.ts";
import { defineTool } from "../../../core/tools/tool.ts";
import { UsageError } from "../../../lib/errors.ts";
import { CATEGORY, CONVENTION_FIELDS, CONVENTION_SCOPE, conventionGiven, WEIGHT } from "../arguments.ts";
import { CONVENTIONS } from "../kinds.ts";
import { importedText } from "../saved.ts";
import { listText } from "../text.ts";

const RULES = v.pipe(v.array(CONVENTION_FIELDS), v.maxLength(2000));

export default defineTool({
  description:
    "Make conventions of a rules file such as CLAUDE.md: one for each paragraph or bullet, with its heading as category.",
  input: v.object({
    text: v.optional(described(text(200_000), "The file's text")),
    conventions: v.optional(described(RULES, "Or rules that are already apart")),
    category: v.optional(CATEGORY),
    weight: v.optional(WEIGHT),
    scope: CONVENTION_SCOPE,
    dry_run: flag("Only show how the text is split"),
  }),
  positional: ["text"],
  examples: ["- --dry-run < CLAUDE.md", "- --scope shared < .cursor/rules/style.mdc"],
  effect: "write",
  permission: "convention:write",
  worksAnywhere: true,
  writes: ({ scope }) => ({ scopes: [scope] }),
  async run({ text: file, conventions = [], category, weight, scope, dry_run: isDryRun }, context) {
    const split = file === undefined ? [] : (await import("../rules-file.ts")).rulesIn(file);
    const found = parseInput(v.object({ rules: RULES }), {
      rules: split.map((rule) => ({ ...rule, category: category ?? rule.category })),
    });
    const rules = [...found.rules, ...conventions].map((rule) =>
      conventionGiven({ ...rule, category: rule.category ?? category, weight: rule.weight ?? weight }),
    );
    if (rules.length === 0)
      throw new UsageError("No rules were found. Give the text of a rules file, or `conventions`.");
    if (isDryRun) return { rules };
    const { importEntries } = await import("../importing.ts");
    return importEntries(
      context,
      CONVENTIONS,
      rules.map((entry) => ({ scope, entry })),
    );
  },
  text(result) {
    if (!("rules" in result)) return importedText(CONVENTIONS, result);
    const lines = result.rules.map(
      ({ category, content }) => `- ${category ? `${quoteLine(category)}: ` : ""}${quoteLine(content, 200)}`,
    );
    return `Nothing was written. The rules would be:\n${listText(lines, 0, () => "the JSON form has them all")}`;
  },
});
