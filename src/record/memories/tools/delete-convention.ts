import { deletingTool } from "../entry-tools.ts";
import { CONVENTIONS } from "../kinds.ts";

export default deletingTool(CONVENTIONS);
