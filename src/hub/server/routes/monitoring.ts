import { isLoopback } from "../../../lib/loopback.ts";
import { authorize } from "../../data/access.ts";
import { Health } from "../../data/database/health.ts";
import { authenticate } from "../authenticate.ts";
import type { Routes } from "../hub.ts";

export const monitoringRoutes: Routes = (app, hub) => {
  const health = new Health(hub.team.database);
  app.get("/healthz", async (request) => {
    const status = hub.stopping.aborted ? "stopping" : await health.check();
    return request.json({ status }, status === "ok" ? 200 : 503);
  });

  app.get("/metrics", async (request) => {
    // Behind a proxy on the same machine, everyone seems to come from loopback.
    const isLocal =
      !hub.config.publicUrl && !request.req.header("x-forwarded-for") && isLoopback(request.get("address"));
    if (!isLocal) authorize(await authenticate(request, hub, "manage"), { effect: "read", permission: "hub:admin" });
    const { registry } = hub.metrics;
    return request.body(await registry.metrics(), 200, { "Content-Type": registry.contentType });
  });
};
