import * as v from "valibot";
import { described, integer } from "../../../core/tools/arguments.ts";
import { MAX_REPLY_LENGTH, quoteBlock, quoteLine } from "../../../core/tools/quote.ts";
import { defineHubTool } from "../../../hub/data/hub-tool.ts";
import { plural } from "../../../lib/text.ts";
import { READS_HARNESSES } from "../arguments.ts";
import { findReviews } from "../hub/reviews.ts";

export default defineHubTool({
  ...READS_HARNESSES,
  description: "List the redacted host configs that members put up for review, newest first.",
  input: v.object({
    status: v.optional(v.picklist(["pending", "approved", "rejected"])),
    id: v.optional(described(v.pipe(v.string(), v.regex(/^\w{1,40}$/, "must be a review's id")), "Only this one")),
    limit: v.optional(integer(1, 100), 20),
    offset: v.optional(integer(0), 0),
  }),
  examples: ["--status pending"],
  async run(filter, context) {
    const found = await findReviews(context, { ...filter, limit: filter.limit + 1 });
    return { reviews: found.slice(0, filter.limit), has_more: found.length > filter.limit };
  },
  text({ reviews, has_more: hasMore }, { offset, limit }) {
    const maxLength = Math.floor(MAX_REPLY_LENGTH / (reviews.length + 1));
    const blocks = reviews.map(
      ({ id, status, file_name, source_tool, author, reason, redaction_report, redacted_config: config }) =>
        [
          `${id} [${status}] ${quoteLine(file_name)} for ${source_tool}, from ${quoteLine(author)}, ${plural(redaction_report.length, "value")} redacted.${reason ? ` ${quoteLine(reason)}` : ""}`,
          quoteBlock(typeof config === "string" ? config : JSON.stringify(config, null, 1), {
            maxLength,
            rest: () => "ask for it by id, or as JSON",
          }),
        ].join("\n"),
    );
    return (
      [...blocks, ...(hasMore ? [`There are more: pass offset ${offset + limit}.`] : [])].join("\n\n") || "No reviews."
    );
  },
});
