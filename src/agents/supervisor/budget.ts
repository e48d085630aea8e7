import type { Budget } from "../../hub/board/allowance.ts";
import type { Spend } from "../hosts/driver/spend.ts";

export function isSpent({ dollars, tokens }: Budget, { tokens_in, tokens_out, cost_usd }: Spend): boolean {
  return cost_usd >= dollars || tokens_in + tokens_out >= tokens;
}

export function budgetText({ dollars, tokens }: Budget): string {
  return `$${dollars.toFixed(2)} or ${tokens.toLocaleString("en")} tokens`;
}

export function spendText({ tokens_in, tokens_out, cost_usd }: Spend): string {
  return `${cost_usd > 0 ? `$${cost_usd.toFixed(2)}, ` : ""}${(tokens_in + tokens_out).toLocaleString("en")} tokens`;
}
