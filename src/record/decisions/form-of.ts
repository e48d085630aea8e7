import type { ToolContext } from "../../core/tools/context.ts";
import type { DecisionForm, LogOverlay, Placed } from "./form.ts";

/** The form that a decision has or, without one, that a new decision takes. */
export async function formOf(context: ToolContext, decision?: Placed): Promise<DecisionForm> {
  const logs = context.call.overlay as LogOverlay | undefined;
  if (logs && (!decision || decision.inLog)) return logs.form(context);
  return new (await import("./own-form.ts")).OwnForm(context);
}
