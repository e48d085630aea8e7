import { triggersVerdictTool } from "./triggers-verdict.ts";

export default triggersVerdictTool("rejected", "Turn down the triggers proposed for decisions. History keeps them.");
