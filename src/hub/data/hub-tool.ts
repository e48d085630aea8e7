import type { InputSchema, Tool } from "../../core/tools/tool.ts";
import type { HubContext } from "./hub-context.ts";

/** A tool that runs only on the hub. One that writes runs as one transaction, so a failure leaves nothing behind. */
export interface HubTool<Input extends InputSchema = InputSchema, Result extends object = object>
  extends Tool<Input, Result, HubContext> {
  scope: NonNullable<Tool["scope"]>;
  /** Its result holds a secret, so it is not kept for a retry. */
  givesSecret?: true;
  /** A write that a program repeats every few seconds, such as a heartbeat. Only its refusals are audited. */
  routine?: true;
  /** An argument that repeats stored text and is not stored itself, so that a secret in it is no reason to refuse. */
  quotes?: string;
}

export function defineHubTool<Input extends InputSchema, Result extends object>(
  tool: HubTool<Input, Result>,
): HubTool<Input, Result> {
  return tool;
}

export function isHubTool(tool: Tool): tool is HubTool {
  return tool.scope !== undefined;
}
