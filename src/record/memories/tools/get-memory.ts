import { MEMORIES } from "../entry.ts";
import { readingTool } from "../entry-tools.ts";

export default readingTool(MEMORIES);
