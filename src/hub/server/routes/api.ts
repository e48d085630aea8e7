import { savedReply, successReply } from "../../../core/tools/reply.ts";
import { PrecedentError, UsageError } from "../../../lib/errors.ts";
import { objectionTo, opens } from "../../data/access.ts";
import { hasRun } from "../../data/retries.ts";
import { authenticate } from "../authenticate.ts";
import { callTool } from "../call-tool.ts";
import type { Routes } from "../hub.ts";
import { send } from "../replies.ts";
import { jsonOf, retryKeyOf } from "../requests.ts";

/** The catalog as JSON over HTTP, for the web app and for members' machines. */
export const apiRoutes: Routes = (app, hub) => {
  const { tools } = hub;

  app.get("/api/tools", async (request) => {
    const actor = await authenticate(request, hub, "every");
    const names = [...tools]
      .filter(([, tool]) => opens(actor, tool.scope) && !objectionTo(actor, tool))
      .map(([name]) => name);
    return send(
      request,
      successReply({ tools: names }, () => names.join("\n")),
    );
  });

  app.get("/api/writes/:key{[\\w-]+}", async (request) => {
    const { member } = await authenticate(request, hub, "every");
    return send(request, savedReply(await hasRun(hub.team.database, member.id, request.req.param("key"))));
  });

  app.post("/api/tools/:name", async (request) => {
    const name = request.req.param("name");
    const tool = tools.get(name);
    const actor = await authenticate(request, hub, tool ? tool.scope : "every");
    if (!tool) throw new PrecedentError("not_found", `The hub has no tool ${JSON.stringify(name.slice(0, 100))}.`);
    const retryKey = retryKeyOf(request);
    const input = await jsonOf(request);
    if (typeof input !== "object" || input === null || Array.isArray(input))
      throw new UsageError("The request's body must be a JSON object of arguments.");
    const caller = { actor, transport: "hub-api" as const, address: request.get("address"), retryKey };
    return send(request, await callTool(hub, caller, name, tool, input as Record<string, unknown>));
  });
};
