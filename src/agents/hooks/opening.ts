import { quoteLine } from "../../core/tools/quote.ts";
import { briefing, MIN_BUDGET } from "../../record/context/briefing.ts";
import { CORE_RULE, PROTOCOL } from "../../record/context/instructions.ts";
import { type Hook, MAX_OUTPUT_BYTES } from "./hook.ts";

/** The protocol, then as much of the project's summary as fits. */
const opening: Hook = async (input, context, limit) => {
  const title = `Precedent keeps the decisions of the project ${quoteLine(context.call.project.name)}.`;
  const protocol = `${title} ${limit > PROTOCOL.length + title.length ? PROTOCOL : CORE_RULE}`;
  let text = protocol;
  // Text outside ASCII takes several bytes a character, so it may need a smaller budget.
  for (let budget = Math.min(limit, MAX_OUTPUT_BYTES) - protocol.length - 2; budget >= MIN_BUDGET; budget -= 500) {
    const { content } = await briefing(context, 0, { budget });
    const whole = `${protocol}\n\n${content}`;
    if (Buffer.byteLength(whole) > MAX_OUTPUT_BYTES) continue;
    text = whole;
    break;
  }
  return { notes: [{ text, key: input.mayRepeat ? "opening" : undefined }] };
};

export default opening;
