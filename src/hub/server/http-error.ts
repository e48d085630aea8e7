import type { ContentfulStatusCode } from "hono/utils/http-status";
import { PrecedentError } from "../../lib/errors.ts";

/** A failure that has its own HTTP status. A route throws it, and the app turns it into the reply. */
export class HttpError extends PrecedentError {
  readonly status: ContentfulStatusCode;
  readonly headers: Record<string, string>;

  constructor(
    status: ContentfulStatusCode,
    code: string,
    message: string,
    { guidance, headers = {} }: { guidance?: string; headers?: Record<string, string> } = {},
  ) {
    super(code, message, { guidance });
    this.status = status;
    this.headers = headers;
  }
}
