import { CONVENTIONS } from "../entry.ts";
import { restoringTool } from "../entry-tools.ts";

export default restoringTool(CONVENTIONS);
