import { hasCode, UsageError } from "../../lib/errors.ts";
import { HttpError } from "./http-error.ts";
import type { HubRequest } from "./hub.ts";

const MAX_JSON_BYTES = 4 * 1024 * 1024;
const UTF8 = new TextDecoder("utf-8", { fatal: true });

/** A request's body as it arrives. A client that goes away meanwhile is no fault of the hub's. */
export async function* piecesOf(request: HubRequest): AsyncIterable<Buffer> {
  try {
    yield* request.env.incoming.iterator({ destroyOnReturn: false });
  } catch (error) {
    throw hasCode(error, "ECONNRESET") ? new UsageError("The request was cut short. Nothing was saved.") : error;
  }
}

/** A request's body as JSON. An empty one is an empty object. */
export async function jsonOf(request: HubRequest, maxBytes: number = MAX_JSON_BYTES): Promise<unknown> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of piecesOf(request)) {
    size += chunk.length;
    if (size > maxBytes) throw new HttpError(413, "too_large", `A request may have at most ${maxBytes >> 20} MB.`);
    chunks.push(chunk);
  }
  try {
    return JSON.parse(UTF8.decode(Buffer.concat(chunks)) || "{}");
  } catch {
    throw new UsageError("The request's body is not valid JSON in UTF-8.");
  }
}

export function retryKeyOf(request: HubRequest): string | undefined {
  const key = request.req.header("idempotency-key");
  if (key !== undefined && !/^[ -~]{1,128}$/.test(key))
    throw new UsageError("Idempotency-Key must be 1 to 128 printable ASCII characters.");
  return key;
}
