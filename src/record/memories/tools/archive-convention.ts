import { CONVENTIONS } from "../entry.ts";
import { archivingTool } from "../entry-tools.ts";

export default archivingTool(CONVENTIONS);
