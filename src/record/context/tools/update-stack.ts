import * as v from "valibot";
import { described, filledText, operationId } from "../../../core/tools/arguments.ts";
import { defineTool } from "../../../core/tools/tool.ts";
import { Refusal } from "../../../lib/errors.ts";
import { sha256 } from "../../../lib/hash.ts";
import { STACK_PATH } from "../overview.ts";
import { receiptFields } from "../receipt.ts";

export default defineTool({
  description: "Replace stack.md, the technologies in use.",
  input: v.object({
    content: described(filledText(40_000), "Lines like `- **Name** - use`"),
    expected_revision: v.optional(described(v.string(), "From get_raw_file, or `absent`")),
    operation_id: operationId,
  }),
  positional: ["content"],
  examples: ["- < stack.md"],
  effect: "write",
  overwrites: true,
  permission: "record:write",
  run: ({ content, expected_revision: expected }, context) =>
    context.transact(async (draft) => {
      const before = await context.store.read(STACK_PATH);
      const current = before === undefined ? "absent" : sha256(before);
      if (expected !== undefined && expected.toLowerCase() !== current) {
        throw new Refusal("stale_revision", `${STACK_PATH} has changed since you read it.`, {
          guidance: "Read it again with get_raw_file, make your change to that text, and send its revision.",
          fields: { status: "stale_revision", expected_revision: expected, current_revision: current },
        });
      }
      draft.write(STACK_PATH, content);
      return { status: "ok", stack_revision: sha256(content), previous_revision: current, ...receiptFields(context) };
    }),
  repliesWithJson: true,
  text: ({ stack_revision: revision }) => `Stack updated. Its revision is ${revision}.`,
});
