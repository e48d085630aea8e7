import type { IncomingHttpHeaders, IncomingMessage } from "node:http";
import { proxyAgentFor } from "./proxy.ts";

export interface Outgoing {
  method?: string;
  headers?: Record<string, string>;
  body?: string | URLSearchParams | Blob;
  signal?: AbortSignal | null;
}

/** A response that has been received whole. */
export class HubResponse {
  readonly status: number;
  readonly headers: IncomingHttpHeaders;
  readonly bytes: Buffer;

  constructor({ statusCode = 0, headers }: IncomingMessage, bytes: Buffer) {
    this.status = statusCode;
    this.headers = headers;
    this.bytes = bytes;
  }

  get ok(): boolean {
    return this.status >= 200 && this.status < 300;
  }

  async json(): Promise<unknown> {
    return JSON.parse(this.bytes.toString());
  }
}

export async function exchange(url: URL, outgoing: Outgoing): Promise<HubResponse> {
  const response = await send(url, outgoing);
  const chunks: Buffer[] = [];
  for await (const chunk of response) chunks.push(chunk);
  return new HubResponse(response, Buffer.concat(chunks));
}

/**
 * One request, with no redirect followed, and its response as a stream. Not `fetch`, which knows no proxy and takes
 * longer to load than all the rest of a command.
 */
export async function send(url: URL, { method, headers, body = "", signal }: Outgoing): Promise<IncomingMessage> {
  const { request } = url.protocol === "https:" ? await import("node:https") : await import("node:http");
  const isForm = body instanceof URLSearchParams;
  const content = isForm ? body.toString() : body;
  const described = {
    "user-agent": "precedent",
    "content-length": typeof content === "string" ? Buffer.byteLength(content) : content.size,
    ...(isForm && { "content-type": "application/x-www-form-urlencoded" }),
    ...headers,
  };
  const sent = request(url, {
    method,
    headers: described,
    signal: signal ?? undefined,
    agent: await proxyAgentFor(url),
  });
  // An abort just as the response ends fails the socket after the request has let go of it, which would end the process.
  sent.once("socket", (socket) => sent.reusedSocket || socket.on("error", () => {}));
  const response = await new Promise<IncomingMessage>((resolve, reject) => {
    sent.on("response", resolve).on("error", reject);
    if (typeof content === "string") sent.end(content);
    else import("node:stream/promises").then(({ pipeline }) => pipeline(content.stream(), sent)).catch(reject);
  });
  // A hub may refuse a file before it has read all of it.
  return response.on("end", () => sent.writableEnded || sent.destroy());
}
