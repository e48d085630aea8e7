import { triggersVerdictTool } from "./triggers-verdict.ts";

export default triggersVerdictTool("approved", "Put the triggers proposed for decisions in force. `inbox` shows them.");
