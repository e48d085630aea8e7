import { parseInput } from "../../core/tools/arguments.ts";
import { screenInput } from "../../core/tools/screen.ts";
import { messageOf, PrecedentError } from "../../lib/errors.ts";
import { canonicalKey } from "../../lib/front-matter.ts";
import { normalized } from "../../lib/text-file.ts";
import { MAX_REQUESTS, REQUEST, type Requested } from "./request.ts";

const EXAMPLE = '{"decision": 4, "rule": "Queue jobs in PostgreSQL.", "avoid": ["Kafka"]}';
const KEYS = Object.keys(REQUEST.entries);

export interface Line {
  /** From 1. */
  number: number;
  request: Requested;
}

/** Reads JSON lines, each of `decision` and its triggers. Fails at the first that is wrong, and names it. */
export function parseTriggersFile(text: string, name: string): Line[] {
  const lines: Line[] = [];
  for (const [index, line] of normalized(text).split("\n").entries()) {
    if (!line.trim()) continue;
    try {
      if (lines.length === MAX_REQUESTS) throw new Error(`A file may have at most ${MAX_REQUESTS} lines.`);
      lines.push({ number: index + 1, request: parseRequest(JSON.parse(line.trim())) });
    } catch (cause) {
      const reason =
        cause instanceof SyntaxError ? `It is not a whole JSON object: ${cause.message}.` : messageOf(cause);
      throw failureAt(name, index + 1, reason, (cause instanceof PrecedentError && cause.guidance) || undefined);
    }
  }
  if (lines.length > 0) return lines;
  throw new PrecedentError("invalid_triggers", `${name} holds no triggers.`, {
    guidance: `Each line is like ${EXAMPLE}.`,
  });
}

/** Keys may be in any case, and one value may stand for a list. An unknown key is refused, since its words would be lost. */
export function parseRequest(value: unknown): Requested {
  if (typeof value !== "object" || value === null || Array.isArray(value)) throw new Error("It is not a JSON object.");
  const fields: Record<string, unknown> = {};
  for (const [written, inner] of Object.entries(value)) {
    const key = canonicalKey(written.replace(/(?<=[a-z])(?=[A-Z])/g, "_"));
    if (!KEYS.includes(key))
      throw new Error(`${JSON.stringify(written.slice(0, 80))} is not one of ${KEYS.join(", ")}.`);
    if (key in fields) throw new Error(`${key} is given twice.`);
    fields[key] = typeof inner === "string" && key !== "decision" && key !== "rule" ? [inner] : inner;
  }
  const request = parseInput(REQUEST, fields);
  screenInput(request);
  return request;
}

export function failureAt(name: string, line: number, reason: string, guidance?: string): PrecedentError {
  return new PrecedentError("invalid_triggers", `${name}, line ${line}: ${reason}`, {
    guidance: `No triggers were changed. ${guidance ?? `Each line is like ${EXAMPLE}.`}`,
  });
}
