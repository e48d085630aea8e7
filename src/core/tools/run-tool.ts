import { Refusal } from "../../lib/errors.ts";
import { parseInput } from "./arguments.ts";
import type { ToolContext } from "./context.ts";
import type { Tool } from "./tool.ts";

export interface ToolOutput {
  result: object;
  text(): string;
}

/** What every tool goes through, whichever way it was called: checking, screening, retries and the journal. */
export async function runTool(tool: Tool, given: Record<string, unknown>, context: ToolContext): Promise<ToolOutput> {
  try {
    const input = parseInput(tool.input, given);
    if (tool.effect !== "read" && !tool.takesSecret) await prepareWrite(input, context);
    const result = await tool.run(input, context);
    return { result, text: () => tool.text(result, input) };
  } catch (error) {
    // Only the code is kept: the refused text may be a secret.
    if (tool.effect !== "read" && error instanceof Refusal)
      await context.store.note({ ...context.call.cause, summary: "", refused: error.code });
    throw error;
  }
}

async function prepareWrite(input: Record<string, unknown>, context: ToolContext): Promise<void> {
  (await import("./screen.ts")).screenInput(input);
  if (typeof input.operation_id !== "string") return;
  const { shortHash } = await import("../../lib/hash.ts");
  context.retry = { id: input.operation_id, payload: shortHash(context.call.cause.operation + JSON.stringify(input)) };
}
