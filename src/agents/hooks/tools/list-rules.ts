import * as v from "valibot";
import { defineTool } from "../../../core/tools/tool.ts";
import { plural } from "../../../lib/text.ts";
import { LABELS } from "../../../record/decisions/decisions.ts";
import { DECISIONS } from "../../../record/decisions/kind.ts";
import { conventionsInForce } from "../guard/scope.ts";

export default defineTool({
  description: "Give the decisions and conventions in force with their triggers, for the guard of a supervised run.",
  input: v.object({}),
  examples: [""],
  effect: "read",
  permission: "record:read",
  supervisorOnly: true,
  run: async (_, context) => ({
    decisions: (await context.collection(DECISIONS)).find(LABELS.status("active")),
    conventions: await conventionsInForce(context),
  }),
  text: ({ decisions, conventions }) =>
    `${plural(decisions.length, "decision")} and ${plural(conventions.length, "convention")} are in force.`,
});
