import { restoringTool } from "../entry-tools.ts";
import { CONVENTIONS } from "../kinds.ts";

export default restoringTool(CONVENTIONS);
