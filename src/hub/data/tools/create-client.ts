import { ulid } from "ulid";
import * as v from "valibot";
import { described, filledText } from "../../../core/tools/arguments.ts";
import { Refusal } from "../../../lib/errors.ts";
import { ADMIN_TOOL } from "../admin-tool.ts";
import { defineHubTool } from "../hub-tool.ts";

// Replies name a shared record by its client's slug, beside these.
const RESERVED = ["personal", "shared", "project"];

export default defineHubTool({
  ...ADMIN_TOOL,
  description: "Add a client: a group of projects that share conventions and memories.",
  input: v.object({
    slug: described(
      v.pipe(
        v.string(),
        v.regex(/^[a-z0-9][a-z0-9-]{0,49}$/, "must be 1 to 50 lower-case letters, digits and hyphens"),
        v.check((slug) => !RESERVED.includes(slug), `cannot be ${RESERVED.join(", ")}`),
      ),
      "Its short name, which never changes",
    ),
    name: v.optional(filledText(100)),
  }),
  positional: ["slug"],
  examples: ['acme --name "Acme Ltd"'],
  async run({ slug, name = slug }, context) {
    const client = await context.database
      .insertInto("clients")
      .values({ id: ulid(), slug, name: name.trim(), status: "active", created_at: context.cause.time })
      .onConflict((conflict) => conflict.doNothing())
      .returningAll()
      .executeTakeFirst();
    if (!client) throw new Refusal("duplicate", `There is already a client ${slug}.`);
    context.target = slug;
    return { status: "ok", client, assessment: `Added the client ${slug}.` };
  },
});
