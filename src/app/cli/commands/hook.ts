import * as v from "valibot";
import { HOOK_EVENTS } from "../../../agents/hosts/hook-events.ts";
import { described } from "../../../core/tools/arguments.ts";
import { defineCommand } from "../command.ts";
import { runHookProcess } from "../hook-process.ts";

export default defineCommand({
  description:
    "Answer one event of an agent's host, given as JSON on standard input. `precedent setup` wires it. It always exits 0.",
  input: v.object({
    event: v.picklist(HOOK_EVENTS.map(({ name }) => name)),
    home: v.optional(described(v.string(), "Precedent's home folder, for hosts that do not pass PRECEDENT_HOME on")),
  }),
  positional: ["event"],
  examples: ["user-prompt-submit < event.json"],
  run: ({ event, home }) => runHookProcess([event, ...(home ? ["--home", home] : [])]),
});
