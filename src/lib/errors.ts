export interface ErrorDetails {
  /** What the reader should do next. */
  guidance?: string;
  /** Further fields for the reply's envelope. */
  fields?: Record<string, unknown>;
  cause?: unknown;
}

/** Something that could not be done, for a reason that the reader, often an agent, can act on. */
export class PrecedentError extends Error {
  readonly code: string;
  readonly guidance: string | undefined;
  readonly fields: Record<string, unknown>;

  constructor(code: string, message: string, details: ErrorDetails = {}) {
    super(message, { cause: details.cause });
    this.code = code;
    this.guidance = details.guidance;
    this.fields = details.fields ?? {};
  }
}

/** A well-formed request that a rule turned down. Nothing was written. */
export class Refusal extends PrecedentError {}

/** A request with a missing, unknown or mistyped argument. */
export class UsageError extends PrecedentError {
  constructor(message: string, details: ErrorDetails = {}) {
    super("usage", message, details);
  }
}

/** Whether a system call failed with one of these codes, such as `ENOENT`. */
export function hasCode(error: unknown, ...codes: string[]): boolean {
  return error instanceof Error && "code" in error && codes.includes(String(error.code));
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** An error's message for a sentence that has already named the file. */
export function reasonFor(error: unknown, file: string): string {
  return messageOf(error).replace(`${file} cannot`, "It cannot");
}
