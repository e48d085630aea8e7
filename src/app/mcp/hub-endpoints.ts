import { type AuthInfo, createMcpHandler, ProtocolErrorCode } from "@modelcontextprotocol/server";
import { isForModels, type Tool } from "../../core/tools/tool.ts";
import { ENDPOINT_SCOPES } from "../../hub/data/access.ts";
import { authenticate } from "../../hub/server/authenticate.ts";
import { type Caller, callTool } from "../../hub/server/call-tool.ts";
import type { Hub, HubRequest, Routes } from "../../hub/server/hub.ts";
import { jsonOf } from "../../hub/server/requests.ts";
import { UsageError } from "../../lib/errors.ts";
import { createServer, instructionsFor } from "./server.ts";

const PLACE_RULE =
  "- Pass a project's name or id as `project`; list_projects gives them. It can be left out if you have only one, or if this server's URL names one.";

/** Stateless MCP: an endpoint for each scope, and one more for each with only the tools that read. */
export const mcpRoutes: Routes = (app, hub) => {
  const offered = [...hub.tools].filter(([, tool]) => isForModels(tool));
  for (const scope of ENDPOINT_SCOPES) {
    const tools = offered.filter(([, tool]) => [scope, "every"].includes(tool.scope ?? "record"));
    const reading = tools.filter(([, tool]) => tool.effect === "read");
    app.all(`/mcp/${scope}`, endpoint(hub, scope, new Map(tools)));
    app.all(`/mcp/${scope}/readonly`, endpoint(hub, scope, new Map(reading)));
  }
};

function endpoint(
  hub: Hub,
  scope: Tool["scope"],
  tools: Map<string, Tool>,
): (request: HubRequest) => Promise<Response> {
  const instructions = scope === "record" ? instructionsFor(tools, PLACE_RULE) : PLACE_RULE;
  const handler = createMcpHandler(({ authInfo }) =>
    createServer(
      tools,
      (name, tool, input) => callTool(hub, authInfo?.extra?.caller as Caller, name, tool, input),
      instructions,
    ),
  );

  return async (request) => {
    const actor = await authenticate(request, hub, scope);
    const caller: Caller = {
      actor,
      transport: "hosted-mcp",
      address: request.get("address"),
      project: request.req.query("project"),
    };
    const authInfo: AuthInfo = { token: "", clientId: actor.credential, scopes: [], extra: { caller } };
    let parsedBody: unknown;
    try {
      if (request.req.method === "POST") parsedBody = await jsonOf(request);
    } catch (error) {
      if (!(error instanceof UsageError)) throw error;
      return request.json(
        { jsonrpc: "2.0", id: null, error: { code: ProtocolErrorCode.ParseError, message: error.message } },
        400,
      );
    }
    const response = await handler.fetch(request.req.raw, { authInfo, parsedBody });
    // An older client's call is answered as a stream of one event. Whole, it takes one write and is timed to its end.
    const isCall = (parsedBody as { method?: unknown } | null | undefined)?.method === "tools/call";
    return isCall && response.body
      ? request.body(await response.text(), response.status as 200, Object.fromEntries(response.headers))
      : response;
  };
}
