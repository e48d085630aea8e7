// The floor for the hub: its HTTP and MCP stack around one tool that does nothing, with no credentials, limits or log.
import { serve } from "@hono/node-server";
import { createMcpHandler } from "@modelcontextprotocol/server";
import { Hono } from "hono";
import * as v from "valibot";
import { createServer } from "../src/app/mcp/server.ts";
import { successReply } from "../src/core/tools/reply.ts";

const tools = new Map([
  ["empty", { description: "Does nothing.", input: v.object({}), effect: "read", permission: "record:read" } as const],
]);
const handler = createMcpHandler(() => createServer(tools, async () => successReply({}, () => ""), ""));

const app = new Hono()
  .post("/mcp/record", async (request) => {
    const response = await handler.fetch(request.req.raw, { parsedBody: await request.req.json() });
    return request.body(await response.text(), 200, Object.fromEntries(response.headers));
  })
  .get("/metrics", (request) => {
    const { user, system } = process.cpuUsage();
    return request.text(`process_cpu_seconds_total ${(user + system) / 1e6}`);
  });

serve({ fetch: app.fetch, hostname: "127.0.0.1", port: 0 }, ({ port }) =>
  console.log(`listening at http://127.0.0.1:${port}`),
);
