import { markingTool } from "../entry-tools.ts";
import { MEMORIES } from "../kinds.ts";

export default markingTool(MEMORIES, {
  description: "Let a pinned memory take its place by date again.",
  done: "no longer pinned",
  mark: () => ({ pinned: false }),
});
