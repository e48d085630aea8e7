import type { HttpBindings } from "@hono/node-server";
import { type Context, Hono } from "hono";
import { bodyLimit } from "hono/body-limit";
import { getCookie, setCookie } from "hono/cookie";
import { streamSSE } from "hono/streaming";
import type { ContentfulStatusCode } from "hono/utils/http-status";
import { failureReply, type Reply, savedReply, successReply } from "../../core/tools/reply.ts";
import { HttpError } from "../../hub/server/http-error.ts";
import { addWebApp } from "../../hub/server/routes/web.ts";
import { SAFE_HEADERS } from "../../hub/server/safe-headers.ts";
import { UsageError } from "../../lib/errors.ts";
import type { LocalSession, Place } from "../../record/session/local-session.ts";
import type { Admission } from "./admission.ts";
import { callerAt, LOCAL_TOOL_NAMES } from "./calls.ts";
import { stampsOf } from "./changes.ts";

const MAX_BODY_BYTES = 4 * 1024 * 1024;
const POLL_MS = 1000;
const STATUSES: Record<Reply["outcome"], ContentfulStatusCode> = { ok: 200, failed: 422, invalid: 400, crashed: 500 };
const NOT_ADMITTED =
  "These pages open through a link that works once. Press Enter where `precedent ui` runs to get a new one.";

/** The part of a hub's HTTP interface that the record's pages use, for one project on this machine. */
export async function createApp(session: LocalSession, place: Place, admission: Admission, url: URL) {
  const app = new Hono<{ Bindings: HttpBindings }>();
  const { call, isSaved } = await callerAt(session, place);
  // Several projects may be open at once, and a cookie knows no port.
  const cookieName = `precedent-ui-${url.port}`;

  app.use((request, next) => {
    for (const [name, value] of SAFE_HEADERS) request.env.outgoing.setHeader(name, value);
    const { host, origin = url.origin } = request.env.incoming.headers;
    if (host !== url.host) throw new HttpError(403, "foreign_host", `These pages are only at ${url.origin}.`);
    if (origin !== url.origin) throw new HttpError(403, "foreign_origin", "Pages from another origin get no answer.");
    return next();
  });

  app.get("/open/:code", (request) => {
    // A link checker's HEAD must not use it up.
    if (request.req.method !== "GET" || !admission.redeem(request.req.param("code"))) return request.redirect("/");
    setCookie(request, cookieName, admission.cookie, { httpOnly: true, sameSite: "Strict", path: "/api" });
    return request.redirect(`/#key=${admission.key}`);
  });
  app.get("/sign-in", (request) => request.text(NOT_ADMITTED, 401));
  addWebApp(app, "checkout");

  app.use("/api/*", (request, next) => {
    // An EventSource can send no header, and an event says only that something has changed.
    const hasKey = request.req.path === "/api/events" || admission.hasKey(request.req.header("precedent-key"));
    if (!hasKey || !admission.hasCookie(getCookie(request, cookieName)))
      throw new HttpError(401, "unauthenticated", NOT_ADMITTED);
    return next();
  });

  app.get("/api/account", async (request) => {
    const { id, name } = (await session.locate(place)).project;
    const me = { id: "local", name: session.options.origin().client ?? "You", role: "admin", kind: "person" };
    const account = { me, projects: [{ id, name }], tools: LOCAL_TOOL_NAMES };
    return send(
      request,
      successReply(account, () => name),
    );
  });

  app.get("/api/writes/:key", async (request) => send(request, savedReply(await isSaved(request.req.param("key")))));

  const tooLarge = (): never => {
    throw new HttpError(413, "too_large", `A request may have at most ${MAX_BODY_BYTES >> 20} MB.`);
  };
  app.post("/api/tools/:name", bodyLimit({ maxSize: MAX_BODY_BYTES, onError: tooLarge }), async (request) => {
    const input: unknown = await request.req.json().catch(() => undefined);
    if (typeof input !== "object" || input === null || Array.isArray(input))
      throw new UsageError("The request's body must be a JSON object of arguments.");
    const { req } = request;
    return send(request, await call(req.param("name"), input, req.header("idempotency-key"), req.raw.signal));
  });

  app.get("/api/events", (request) =>
    streamSSE(request, async (stream) => {
      const tell = (type: string) => stream.writeSSE({ data: JSON.stringify({ type }) });
      // The page's own reads say why a project cannot be opened.
      const read = () => session.inProject("ui", place, stampsOf).catch((): Record<string, string> => ({}));
      let before = await read();
      await tell("ready");
      for (await stream.sleep(POLL_MS); !stream.aborted; await stream.sleep(POLL_MS)) {
        const now = await read();
        for (const type of Object.keys({ ...before, ...now })) if (now[type] !== before[type]) await tell(type);
        before = now;
      }
    }),
  );

  app.onError((error, request) =>
    send(request, failureReply(error), error instanceof HttpError ? error.status : undefined),
  );
  return app;
}

function send(request: Context, { outcome, envelope, text, isRepeat }: Reply, status = STATUSES[outcome]): Response {
  return request.json({ outcome, envelope, text: text(), repeated: isRepeat }, status);
}
