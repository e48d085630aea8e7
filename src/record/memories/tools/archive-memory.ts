import { MEMORIES } from "../entry.ts";
import { archivingTool } from "../entry-tools.ts";

export default archivingTool(MEMORIES);
