import { readingTool } from "../entry-tools.ts";
import { CONVENTIONS } from "../kinds.ts";

export default readingTool(CONVENTIONS);
