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
