import { deletingTool } from "../entry-tools.ts";
import { MEMORIES } from "../kinds.ts";

export default deletingTool(MEMORIES);
