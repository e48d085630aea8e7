import { Hono, type MiddlewareHandler } from "hono";
import { HTTPException } from "hono/http-exception";
import { routePath } from "hono/route";
import { guard } from "./guard.ts";
import { HttpError } from "./http-error.ts";
import type { Hub, HubEnv, Routes } from "./hub.ts";
import { failureOf, send } from "./replies.ts";
import { ROUTES } from "./routes.ts";
import { SAFE_HEADERS } from "./safe-headers.ts";

export async function createApp(hub: Hub, moreRoutes: Routes[]): Promise<Hono<HubEnv>> {
  const app = new Hono<HubEnv>();
  app.use(observe(hub), guard(hub), async (request, next) => {
    // Counting needs the database, and a probe must be answered without it.
    if (request.req.path !== "/healthz") await hub.limits.countAddress(request.get("address"));
    await next();
  });
  for (const addRoutes of [...moreRoutes, ...ROUTES]) await addRoutes(app, hub);
  app.notFound(() => {
    throw new HttpError(404, "not_found", "The hub has nothing at this path.", {
      guidance: "MCP clients connect to /mcp/record.",
    });
  });
  app.onError((error, request) => {
    if (error instanceof HTTPException) return error.getResponse();
    return send(request, failureOf(error, hub), error instanceof HttpError ? error : undefined);
  });
  return app;
}

function observe({ log, metrics }: Hub): MiddlewareHandler<HubEnv> {
  return async (request, next) => {
    const start = performance.now();
    for (const [name, value] of SAFE_HEADERS) request.env.outgoing.setHeader(name, value);
    await next();
    const ms = performance.now() - start;
    // The pattern, since a path or a query may hold a secret, as an invitation's does.
    const [route, status] = [routePath(request), request.res.status];
    metrics.requests.observe({ route, status }, ms / 1000);
    const { method } = request.req;
    const who = { address: request.get("address"), member: request.get("actor")?.member.id };
    const level = route === "/healthz" && status === 200 ? "debug" : "info";
    log[level]({ method, route, status, ms: Math.round(ms * 10) / 10, ...who }, "request");
  };
}
