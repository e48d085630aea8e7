import { ulid } from "ulid";
import * as v from "valibot";
import { described, filledText, text } from "../../../core/tools/arguments.ts";
import { screenInput } from "../../../core/tools/screen.ts";
import { defineHubTool } from "../../../hub/data/hub-tool.ts";
import { announceWaiting } from "../../../hub/data/webhook.ts";
import { plural } from "../../../lib/text.ts";
import { TARGET, WRITES_HARNESSES } from "../arguments.ts";
import { announceReview } from "../hub/reviews.ts";
import { digestOf } from "../manifest.ts";
import { redact } from "../redact.ts";

export default defineHubTool({
  ...WRITES_HARNESSES,
  // What the client missed is redacted here instead of refused.
  takesSecret: true,
  description: "Store a host's config for review. For a file use create_harness_config_review, which redacts it first.",
  input: v.object({
    source_tool: TARGET,
    file_name: filledText(200),
    config: described(v.union([v.string(), v.record(v.string(), v.unknown())]), "Its text, or its keys as an object"),
    redaction_report: v.optional(
      v.pipe(v.array(v.object({ path: text(200), category: text(100) })), v.maxLength(5000)),
      [],
    ),
  }),
  examples: ["--source-tool codex --file-name AGENTS.md --config - < AGENTS.md"],
  async run({ config: given, ...about }, context) {
    const { database, member, actor, namedProject } = context;
    screenInput(about);
    const { config, report: missed } = redact(given);
    const report = [...about.redaction_report, ...missed];
    const stored = JSON.stringify(config);
    const review = {
      id: ulid(),
      project_id: namedProject || actor.projectId ? (await context.project()).id : null,
      author_id: member.id,
      source_tool: about.source_tool,
      file_name: about.file_name,
      content_hash: digestOf(stored),
      status: "pending" as const,
      created_at: context.cause.time,
    };
    await database
      .insertInto("harness_config_reviews")
      .values({ ...review, config: stored, report: JSON.stringify(report) })
      .execute();
    const items = [`A review of ${review.file_name}`];
    await announceWaiting(database, { projectId: review.project_id ?? undefined, author: member.name, items });
    await announceReview(context, review);
    const assessment = `The review ${review.id} is pending, with ${plural(report.length, "value")} redacted.`;
    return { review, redacted_config: config, redaction_report: report, content_hash: review.content_hash, assessment };
  },
  text: ({ assessment }) => assessment,
});
