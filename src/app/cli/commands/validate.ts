import * as v from "valibot";
import { EVERY_ITEM } from "../../../core/search/collection.ts";
import { described } from "../../../core/tools/arguments.ts";
import { plural } from "../../../lib/text.ts";
import { examineRecord, findingText } from "../../../record/context/examine.ts";
import { LABELS } from "../../../record/decisions/decisions.ts";
import { DECISIONS } from "../../../record/decisions/kind.ts";
import { defineProjectCommand } from "../project-command.ts";

export default defineProjectCommand({
  description: "Check the record's structure alone, for scripts. It exits 1 if a file or a reference is broken.",
  input: v.object({ part: v.optional(described(v.picklist(["status"]), "Only count the decisions")) }),
  positional: ["part"],
  examples: ["", "status"],
  operation: "validate",
  async run({ part }, context) {
    const decisions = await context.collection(DECISIONS);
    const [total, active] = [decisions.count(EVERY_ITEM), decisions.count(LABELS.status("active"))];
    const counts = `${plural(total, "decision")}, ${active} active`;
    if (part) return { text: `${counts}.`, json: { total, active } };
    const findings = await examineRecord(context);
    const text = [...findings.map(findingText), `${counts}, ${plural(findings.length, "problem")}.`].join("\n");
    return { text, json: { total, active, findings }, failed: findings.length > 0 };
  },
});
