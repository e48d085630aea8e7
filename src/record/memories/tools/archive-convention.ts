import { archivingTool } from "../entry-tools.ts";
import { CONVENTIONS } from "../kinds.ts";

export default archivingTool(CONVENTIONS);
