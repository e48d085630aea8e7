// Every character of a listing is read by the model in every session. So it shows one way to give each argument, though
// a call may use any, and leaves limits to the error that names them.
import type { Tool as ListedTool } from "@modelcontextprotocol/server";
import { type JsonSchema, toJsonSchema } from "@valibot/to-json-schema";
import type { Tool } from "../../core/tools/tool.ts";

/** What the server needs to know of a tool. */
export type Listed = Pick<Tool, "description" | "input" | "effect" | "overwrites" | "permission" | "repliesWithJson">;

const TEXT = { type: "string" };

export function listingOf(name: string, tool: Listed): ListedTool {
  const { description, effect } = tool;
  const annotations =
    effect === "read" ? { readOnlyHint: true } : { destructiveHint: effect === "delete" || tool.overwrites === true };
  return { name, description, inputSchema: schemaOf(tool), annotations: { ...annotations, openWorldHint: false } };
}

export function schemaOf({ input, permission }: Listed): ListedTool["inputSchema"] {
  const full = toJsonSchema(input, { errorMode: "ignore", ignoreActions: ["max_length", "max_value", "min_value"] });
  // Through JSON, which drops the keys that were unset.
  const { properties, required } = JSON.parse(JSON.stringify(shortened(full)));
  // Each tool names the project as those who know it from Nauro, or from NexusMind, expect.
  const place = permission.startsWith("record:") ? { project_id: TEXT } : { project: TEXT };
  return { type: "object", properties: { ...properties, ...place, cwd: TEXT }, ...(required && { required }) };
}

function shortened(full: JsonSchema): JsonSchema {
  const isTypeChoice = full.anyOf?.every((option) => Object.keys(option).join() === "type");
  const schema = isTypeChoice ? { ...(full.anyOf?.[0] as JsonSchema), ...full, anyOf: undefined } : full;
  const { type: types, enum: choices, default: fallback, required, properties, items } = schema;
  const type = choices && Array.isArray(types) ? types[0] : types;
  const isObvious = typeof fallback === "number" || fallback === choices?.[0];
  return {
    ...schema,
    type,
    enum: type === types ? choices : choices?.filter((choice) => typeof choice === type),
    default: isObvious ? undefined : fallback,
    required: required?.length ? required : undefined,
    items: items && (Array.isArray(items) ? items : shortened(items as JsonSchema)),
    properties:
      properties &&
      Object.fromEntries(Object.entries(properties).map(([key, inner]) => [key, shortened(inner as JsonSchema)])),
  };
}
