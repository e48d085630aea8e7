import * as v from "valibot";
import { Refusal, UsageError } from "../../lib/errors.ts";
import type { InputSchema } from "./tool.ts";

// The return types are left to inference: they carry each schema's exact input and output.

export function described<Schema extends v.GenericSchema>(schema: Schema, description: string) {
  return v.pipe(schema, v.description(description));
}

export function text(maxLength: number) {
  return v.pipe(v.string(), v.maxLength(maxLength));
}

export function filledText(maxLength: number) {
  return v.pipe(
    text(maxLength),
    v.check((value) => value.trim() !== "", "must not be blank"),
  );
}

export function integer(min: number, max?: number) {
  const whole = v.pipe(v.number(), v.integer(), v.minValue(min));
  return max === undefined ? whole : v.pipe(whole, v.maxValue(max));
}

export function flag(description: string) {
  return v.optional(described(v.boolean(), description));
}

export const operationId = v.optional(
  described(
    v.pipe(
      v.string(),
      v.check((id) => /^[ -~]{1,128}$/.test(id), "must be 1 to 128 printable ASCII characters"),
    ),
    "Reuse it to retry safely",
  ),
);

/** A wrong type or a missing argument is a usage error; a value out of bounds is a refusal. */
export function parseInput<Input extends InputSchema>(
  schema: Input,
  given: Record<string, unknown>,
): v.InferOutput<Input> {
  // Many clients send null for an argument that they leave out.
  const input = Object.fromEntries(Object.entries(given).filter(([, value]) => value !== null));
  const { success, output, issues } = v.safeParse(schema, input, { abortEarly: true });
  if (success) return output;
  const [issue] = issues;
  const name = v.getDotPath(issue) ?? "the input";
  if (issue.kind !== "schema") throw new Refusal("invalid_argument", `${name} ${brokenRule(issue)}.`);
  if (issue.input === undefined) throw new UsageError(`${name} is required.`);
  const expected = issue.expected?.replace(/[()"]/g, "").replaceAll(" |", ",");
  throw new UsageError(
    `${name} must be ${expected?.includes(",") ? "one of" : "of type"} ${expected}, not ${issue.received.slice(0, 80)}.`,
  );
}

function brokenRule({ type, requirement, received, input, message }: v.BaseIssue<unknown>): string {
  const unit = Array.isArray(input) ? "entries" : "characters";
  const rules: Record<string, string> = {
    max_length: `may have at most ${requirement} ${unit}, and has ${received}`,
    min_length: `needs at least ${requirement} ${unit}, and has ${received}`,
    max_bytes: `may have at most ${requirement} bytes, and has ${received}`,
    max_value: `may be at most ${requirement}, not ${received}`,
    min_value: `must be at least ${requirement}, not ${received}`,
    integer: `must be a whole number, not ${received}`,
  };
  return rules[type] ?? message;
}
