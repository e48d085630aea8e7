import * as v from "valibot";
import { integer } from "../../../core/tools/arguments.ts";
import { quoteLine } from "../../../core/tools/quote.ts";
import { defineTool } from "../../../core/tools/tool.ts";
import { oneLine } from "../../../lib/text.ts";
import { SPECS } from "../kind.ts";
import { listText } from "../list-text.ts";
import { LABELS } from "../specs.ts";
import { textFields } from "../texts.ts";

export default defineTool({
  description: "List the capabilities that have a living spec.",
  input: v.object({ limit: v.optional(integer(1, 1000), 200), offset: v.optional(integer(0), 0) }),
  examples: [""],
  effect: "read",
  permission: "sdd:read",
  async run({ limit, offset }, context) {
    const specs = (await context.collection(SPECS)).find(LABELS.type("living")).filter((one) => one.type === "living");
    specs.sort((a, b) => a.id.localeCompare(b.id));
    return { specs: specs.slice(offset, offset + limit).map(textFields), total: specs.length };
  },
  text({ specs, total }, { offset }) {
    const rows = specs.map(({ id, title, latest_revision: revision, merged_from_change_name: change }) => {
      const merged = change ? `, merged from ${quoteLine(change, 120)}` : "";
      return `- ${oneLine(id)}${title ? ` ${quoteLine(title, 200)}` : ""} (revision ${revision}${merged})`;
    });
    return listText(rows, total, offset, "living spec");
  },
});
