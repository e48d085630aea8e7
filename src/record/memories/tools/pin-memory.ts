import { MEMORIES } from "../entry.ts";
import { markingTool } from "../entry-tools.ts";

export default markingTool(MEMORIES, {
  description: "Keep a memory at the top of lists and briefings.",
  done: "pinned",
  mark: () => ({ pinned: true }),
});
