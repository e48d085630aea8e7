import { randomUUID } from "node:crypto";
import type { ToolContext } from "../../core/tools/context.ts";

/** The ids by which a caller can tell that a retry was answered with the first outcome. */
export function receiptFields({ retry }: ToolContext): { receipt_id: string; event_id: string } {
  const id = randomUUID();
  return { receipt_id: retry?.id ?? id, event_id: id };
}
