import type { ContentfulStatusCode } from "hono/utils/http-status";
import type { ToolContext } from "../../core/tools/context.ts";
import { failureReply, type Reply } from "../../core/tools/reply.ts";
import { messageOf, PrecedentError } from "../../lib/errors.ts";
import { isOutage } from "../data/database/engine.ts";
import type { HttpError } from "./http-error.ts";
import type { Hub, HubRequest } from "./hub.ts";

const STATUSES: Record<Reply["outcome"], ContentfulStatusCode> = { ok: 200, failed: 422, invalid: 400, crashed: 500 };
const STATUSES_BY_CODE: Record<string, ContentfulStatusCode> = {
  forbidden: 403,
  not_found: 404,
  database_unreachable: 503,
};

/** The one shape in which the hub answers: `{outcome, envelope, text}`. */
export function send(request: HubRequest, { outcome, envelope, text, isRepeat }: Reply, error?: HttpError): Response {
  const code = (envelope.error as { code?: string } | undefined)?.code ?? "";
  const status = error?.status ?? STATUSES_BY_CODE[code] ?? STATUSES[outcome];
  return request.json(
    { outcome, envelope: { ...envelope, store: "hub" }, text: text(), repeated: isRepeat },
    status,
    error?.headers,
  );
}

/** A fault of ours goes to the log, and the caller is told only that there was one. */
export function failureOf(error: unknown, { log }: Hub, context?: ToolContext): Reply {
  if (error instanceof PrecedentError) return failureReply(error, context);
  if (isOutage(error)) {
    log.error({ error: { message: messageOf(error) } }, "database unreachable");
    const outage = new PrecedentError(
      "database_unreachable",
      "The hub's database does not answer, or its disk is full.",
      {
        guidance: "Try again shortly. A write may have happened, so look before you repeat it.",
      },
    );
    // Not `failed`, which tells a client that nothing was written.
    return { ...failureReply(outage, context), outcome: "crashed" };
  }
  const { name, message, stack, code } = error as NodeJS.ErrnoException;
  // Not the whole error: a database's may quote the row.
  log.error({ error: { name, message, code, stack } }, "request failed");
  return failureReply(new Error("The hub met an internal error. Its log has the cause."), context);
}
