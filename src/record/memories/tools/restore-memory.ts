import { restoringTool } from "../entry-tools.ts";
import { MEMORIES } from "../kinds.ts";

export default restoringTool(MEMORIES);
