/** How much of the model's work a call may wait for. */
export interface EmbeddingBudget {
  documents: number;
  /** Later steps of a query are matched by keyword alone. */
  steps: number;
}

export const EMBEDDING_BUDGETS = {
  /** A hook, or a search that another job makes in passing: a few tenths of a second. */
  brief: { documents: 2, steps: 12 },
  /** A search that was asked for: within the minute that MCP hosts allow a call. */
  asked: { documents: 400, steps: 100 },
  unlimited: { documents: Number.POSITIVE_INFINITY, steps: Number.POSITIVE_INFINITY },
} satisfies Record<string, EmbeddingBudget>;
