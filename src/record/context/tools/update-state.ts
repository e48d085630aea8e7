import * as v from "valibot";
import { described, filledText } from "../../../core/tools/arguments.ts";
import { defineTool } from "../../../core/tools/tool.ts";
import { formatState, parseState, STATE_PATH } from "../state.ts";
import { keepReplacedState } from "../state-history.ts";

export default defineTool({
  description: "Say where the work stands.",
  input: v.object({ delta: described(filledText(5000), "Replaces the whole state") }),
  positional: ["delta"],
  examples: ['"Billing is migrated. Next: switch off the old cron jobs."'],
  effect: "write",
  permission: "record:write",
  run: ({ delta }, context) =>
    context.transact(async (draft) => {
      const { time } = context.call.cause;
      const replaced = parseState((await context.store.read(STATE_PATH)) ?? "");
      if (replaced) await keepReplacedState(context.store, draft, replaced, time);
      draft.write(STATE_PATH, formatState(delta, time));
      return { status: "ok" };
    }),
  text: () => "State updated.",
});
