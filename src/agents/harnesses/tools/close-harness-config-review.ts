import * as v from "valibot";
import { filledText } from "../../../core/tools/arguments.ts";
import { quoteLine } from "../../../core/tools/quote.ts";
import { forbidden } from "../../../hub/data/access.ts";
import { defineHubTool } from "../../../hub/data/hub-tool.ts";
import { PrecedentError, Refusal } from "../../../lib/errors.ts";
import { JUDGES_HARNESSES, VERDICT_NOTE } from "../arguments.ts";
import { announceReview, findReviews } from "../hub/reviews.ts";

export default defineHubTool({
  ...JUDGES_HARNESSES,
  description: "Approve or reject a config that was put up for review.",
  input: v.object({ id: filledText(40), status: v.picklist(["approved", "rejected"]), reason: VERDICT_NOTE }),
  positional: ["id", "status"],
  examples: ['01JD2X7Q9B3M5T8V0W4Y6Z1ACE rejected --reason "It allows every shell command"'],
  async run({ id, status, reason }, context) {
    const { database, member } = context;
    await database.lock(`review ${id}`);
    const [review] = await findReviews(context, { id });
    if (!review) throw new PrecedentError("not_found", `There is no review ${quoteLine(id)}.`);
    if (review.awaits_admin)
      throw forbidden("Only an admin may approve or reject a config that was sent to the admins.");
    if (review.status !== "pending") throw new Refusal("not_proposed", `This review is already ${review.status}.`);
    const verdict = { status, reviewer_id: member.id, reason: reason ?? null };
    await database.updateTable("harness_config_reviews").set(verdict).where("id", "=", id).execute();
    await announceReview(context, review);
    return { status, assessment: `The config is ${status}.` };
  },
  text: ({ assessment }) => assessment,
});
