import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { getRequestListener } from "@hono/node-server";
import { hasCode, messageOf, PrecedentError } from "../../lib/errors.ts";
import type { LocalSession, Place } from "../../record/session/local-session.ts";
import { Admission } from "./admission.ts";
import { createApp } from "./routes.ts";

const LOOPBACK = "127.0.0.1";

export interface UiServer {
  /** It works once, and voids the one before it. */
  newLink(): string;
  close(): void;
}

/** Serves the record's pages for the project at `place`. Port 0 takes a free one. */
export async function serveUi(session: LocalSession, place: Place, port: number): Promise<UiServer> {
  const server = createServer();
  try {
    await once(server.listen(port, LOOPBACK), "listening");
  } catch (error) {
    const reason = hasCode(error, "EADDRINUSE") ? "another program is listening there" : messageOf(error);
    throw new PrecedentError("cannot_listen", `Port ${port} cannot be used: ${reason}.`, {
      guidance: "Leave --port out to take a free one.",
    });
  }
  const url = new URL(`http://${LOOPBACK}:${(server.address() as AddressInfo).port}`);
  const admission = new Admission();
  server.on("request", getRequestListener((await createApp(session, place, admission, url)).fetch));
  return {
    newLink: () => `${url.origin}/open/${admission.newCode()}`,
    close: () => server.close().closeAllConnections(),
  };
}
