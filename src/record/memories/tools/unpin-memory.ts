import { MEMORIES } from "../entry.ts";
import { markingTool } from "../entry-tools.ts";

export default markingTool(MEMORIES, {
  description: "Let a pinned memory take its place by date again.",
  done: "no longer pinned",
  mark: () => ({ pinned: false }),
});
