import * as v from "valibot";
import { Refusal } from "../../../lib/errors.ts";
import { readTextFile } from "../../../lib/text-file.ts";
import { writeTextFile } from "../../../lib/write-file.ts";
import { agentsBlock, withBlock } from "../../../record/context/agents-file.ts";
import { cursorRuleFile, RULE_FRONT_MATTER } from "../../../record/context/cursor-rule.ts";
import { defineProjectCommand } from "../project-command.ts";

export default defineProjectCommand({
  description:
    "Write the project's briefing as a Cursor rule. Every later write keeps it up to date, until you delete it.",
  input: v.object({}),
  examples: [""],
  operation: "cursor_rule",
  async run(_input, context, { checkout }) {
    if (!checkout) throw new Refusal("no_checkout", "Run this inside one of the project's repositories.");
    const file = cursorRuleFile(checkout.root);
    if (!file)
      throw new Refusal("not_a_folder", ".cursor or .cursor/rules is a link or a file, so nothing was written.");
    writeTextFile(file, withBlock(readTextFile(file) ?? RULE_FRONT_MATTER, await agentsBlock(context, checkout.root)));
    return { text: `Wrote ${file}`, json: { file } };
  },
});
