import { MEMORIES } from "../entry.ts";
import { deletingTool } from "../entry-tools.ts";

export default deletingTool(MEMORIES);
