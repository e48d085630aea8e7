import { archivingTool } from "../entry-tools.ts";
import { MEMORIES } from "../kinds.ts";

export default archivingTool(MEMORIES);
