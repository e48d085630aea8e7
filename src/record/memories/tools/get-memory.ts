import { readingTool } from "../entry-tools.ts";
import { MEMORIES } from "../kinds.ts";

export default readingTool(MEMORIES);
