import * as v from "valibot";
import type { Usage } from "../../core/tools/tool.ts";

/** An argument as the command line sees it. */
export interface Flag {
  key: string;
  /** Without its dashes. */
  name: string;
  /** A `list` repeats its flag or takes a JSON array; `json` takes JSON, `@file` or `-`. */
  kind: "text" | "number" | "boolean" | "list" | "json";
  choices?: (string | number)[];
  required: boolean;
  fallback: unknown;
  description: string | undefined;
}

interface Inspected {
  type: string;
  wrapped?: Inspected;
  item?: Inspected;
  options?: (string | number)[];
  default?: unknown;
}

const KINDS: Record<string, Flag["kind"]> = { number: "number", boolean: "boolean", object: "json", record: "json" };

export function flagsOf({ input }: Usage): Flag[] {
  return Object.entries(input.entries as Record<string, Inspected>).map(([key, outer]) => {
    const schema = outer.wrapped ?? outer;
    const listKind = schema.item && (KINDS[schema.item.type] === "json" ? "json" : "list");
    return {
      key,
      name: key.replaceAll("_", "-"),
      kind: listKind ?? KINDS[schema.type] ?? "text",
      choices: (schema.item ?? schema).type === "picklist" ? (schema.item ?? schema).options : undefined,
      required: !outer.wrapped,
      fallback: outer.default,
      description: v.getDescription(schema as v.GenericSchema),
    };
  });
}

export function formatsOf({ formats = {} }: Usage): string[] {
  return ["text", "json", ...Object.keys(formats)];
}
