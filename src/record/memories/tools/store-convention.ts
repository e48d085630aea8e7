import * as v from "valibot";
import { checkNotGarbled } from "../../../core/tools/garbled-call.ts";
import { defineTool } from "../../../core/tools/tool.ts";
import { CONVENTION_FIELDS, CONVENTION_SCOPE, conventionGiven } from "../arguments.ts";
import { CONVENTIONS } from "../kinds.ts";
import { savedText } from "../saved.ts";

export default defineTool({
  description: "Save a rule that every session is briefed with. Get the user's approval first.",
  input: v.object({ ...CONVENTION_FIELDS.entries, scope: CONVENTION_SCOPE }),
  positional: ["content"],
  examples: [
    '"Every migration has a down step" --category database --weight 200',
    '"Write British English" --scope shared',
  ],
  effect: "write",
  permission: "convention:write",
  worksAnywhere: true,
  writes: ({ scope }) => ({ scopes: [scope] }),
  async run({ scope, ...fields }, context) {
    checkNotGarbled({ content: fields.content, title: fields.title });
    return (await import("../saving.ts")).saveEntry(context, CONVENTIONS, scope, conventionGiven(fields));
  },
  text: (saved) => savedText(saved),
});
