import * as v from "valibot";
import { described, integer } from "../../../core/tools/arguments.ts";
import { defineTool } from "../../../core/tools/tool.ts";
import { DEFAULT_BUDGETS, type Level, MIN_BUDGET } from "../briefing.ts";
import { currentBriefing } from "../last-briefing.ts";

const SWITCH = v.optional(v.boolean());

export default defineTool({
  description: "Load the project's rules, state and decisions at session start.",
  input: v.object({
    level: v.optional(
      described(v.picklist(["L0", "L1", "L2", 0, 1, 2]), "L0 summary, L1 recent in full, L2 all"),
      "L0",
    ),
    budget: v.optional(described(integer(MIN_BUDGET, 50_000_000), "Most characters")),
    limit: v.optional(described(integer(1, 200), "Most memories")),
    mode: v.optional(v.picklist(["full", "compact"])),
    include_conventions: SWITCH,
    include_memories: SWITCH,
    include_stats: SWITCH,
    include_activity: SWITCH,
    project: v.optional(v.string()),
  }),
  examples: ["", "--level L1", "--mode compact --no-include-memories", "--level L2 --budget 500000"],
  effect: "read",
  permission: "record:read",
  async run(input, context) {
    const level = Number(String(input.level).at(-1)) as Level;
    const budget = input.budget ?? DEFAULT_BUDGETS[level];
    const briefed = await currentBriefing(context, level, {
      budget,
      memories: input.include_memories === false ? 0 : input.limit,
      withConventions: input.include_conventions,
      withStats: input.include_stats,
      withActivity: input.include_activity,
      isCompact: input.mode === "compact",
    });
    return { ...briefed, budget };
  },
  text: ({ content }) => content,
});
