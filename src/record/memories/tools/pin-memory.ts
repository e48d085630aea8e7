import { markingTool } from "../entry-tools.ts";
import { MEMORIES } from "../kinds.ts";

export default markingTool(MEMORIES, {
  description: "Keep a memory at the top of lists and briefings.",
  done: "pinned",
  mark: () => ({ pinned: true }),
});
