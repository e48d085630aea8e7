import type { Budget } from "../../hub/board/allowance.ts";

export interface Spend {
  /** Without what was read from the provider's cache, which every call reads again at a small part of the price. */
  tokens_in: number;
  tokens_out: number;
  /** Zero if the host does not say. */
  cost_usd: number;
}

export const NO_SPEND: Spend = { tokens_in: 0, tokens_out: 0, cost_usd: 0 };

export function plus(a: Spend, b: Spend): Spend {
  return {
    tokens_in: a.tokens_in + b.tokens_in,
    tokens_out: a.tokens_out + b.tokens_out,
    cost_usd: a.cost_usd + b.cost_usd,
  };
}

export function isSpent({ dollars, tokens }: Budget, { tokens_in, tokens_out, cost_usd }: Spend): boolean {
  return cost_usd >= dollars || tokens_in + tokens_out >= tokens;
}

export function budgetText({ dollars, tokens }: Budget): string {
  return `$${dollars.toFixed(2)} or ${tokens.toLocaleString("en")} tokens`;
}

export function spendText({ tokens_in, tokens_out, cost_usd }: Spend): string {
  return `${cost_usd > 0 ? `$${cost_usd.toFixed(2)}, ` : ""}${(tokens_in + tokens_out).toLocaleString("en")} tokens`;
}
