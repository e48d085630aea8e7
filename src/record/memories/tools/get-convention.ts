import { CONVENTIONS } from "../entry.ts";
import { readingTool } from "../entry-tools.ts";

export default readingTool(CONVENTIONS);
