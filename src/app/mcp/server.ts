import { type CallToolResult, ProtocolError, ProtocolErrorCode, Server } from "@modelcontextprotocol/server";
import { VERSION } from "../../core/projects/installation.ts";
import type { Reply } from "../../core/tools/reply.ts";
import type { Tool } from "../../core/tools/tool.ts";
import { PROTOCOL } from "../../record/context/instructions.ts";
import type { Waiter } from "../../record/session/local-session.ts";
import { type Listed, listingOf } from "./listing.ts";
import { risingProgress } from "./progress.ts";

export interface Client {
  name: string;
  version: string;
}

export interface Requester extends Waiter {
  client: Client | undefined;
}

export type ToolCaller<Offered = Tool> = (
  name: string,
  tool: Offered,
  input: Record<string, unknown>,
  requester: Requester,
) => Promise<Reply>;

const PLACE_RULE =
  "- The project is found from the working folder. To work on another, pass `cwd`, or its name or id as `project` or `project_id`.";
const GATEWAY_RULE =
  "Before you plan or make a technical change, run check_decision through execute_tool: the team may have ruled your approach out. find_tools lists the other tools. None can write.";

/** An MCP server that offers these tools, in either protocol era. */
export function createServer<Offered extends Listed>(
  tools: Map<string, Offered>,
  call: ToolCaller<Offered>,
  instructions: string = instructionsFor(tools),
): Server {
  const server = new Server({ name: "precedent", version: VERSION }, { capabilities: { tools: {} }, instructions });
  server.setRequestHandler("tools/list", ({ params }) => {
    if (params?.cursor) throw new ProtocolError(ProtocolErrorCode.InvalidParams, "The list has only one page.");
    return { tools: [...tools].map(([name, tool]) => listingOf(name, tool)) };
  });
  server.setRequestHandler("tools/call", async ({ params }, { mcpReq }) => {
    const tool = tools.get(params.name);
    if (!tool) throw new ProtocolError(ProtocolErrorCode.InvalidParams, `Unknown tool: ${params.name}`);
    const envelope = mcpReq.envelope as Record<string, Client | undefined> | undefined;
    const client = envelope?.["io.modelcontextprotocol/clientInfo"] ?? server.getClientVersion();
    const progressToken = params._meta?.progressToken;
    const { signal } = mcpReq;
    const progress =
      progressToken === undefined
        ? undefined
        : risingProgress((update) => {
            if (signal.aborted) return;
            mcpReq.notify({ method: "notifications/progress", params: { progressToken, ...update } }).catch(() => {});
          });
    const reply = await call(params.name, tool, params.arguments ?? {}, { client, progress, signal });
    // The SDK sends the result within this turn, unless the client has cancelled the call.
    if (reply.settle) setImmediate(reply.settle, !signal.aborted);
    return resultOf(tool, reply);
  });
  return server;
}

/** Leaves out the advice on tools that are not offered. */
export function instructionsFor(tools: Map<string, Listed>, placeRule: string = PLACE_RULE): string {
  const applies = (line: string): boolean =>
    (line.match(/\b[a-z]+(?:_[a-z]+)+/g) ?? []).every((name) => tools.has(name));
  const lines = [...(tools.has("execute_tool") ? [GATEWAY_RULE] : []), ...PROTOCOL.split("\n").filter(applies)];
  return [...lines, placeRule].join("\n").trim();
}

// Text alone: given structured content too, hosts show the model only that.
function resultOf(tool: Listed, reply: Reply): CallToolResult {
  const { outcome, envelope, text } = reply;
  const isJson = tool.repliesWithJson && (outcome === "ok" || outcome === "failed");
  return {
    content: [{ type: "text", text: isJson ? JSON.stringify(envelope) : text() }],
    isError: outcome !== "ok" && !foundNothing(tool, reply),
    ...("reason_code" in envelope && { structuredContent: JSON.parse(JSON.stringify(envelope)) }),
  };
}

/** To a read of the record, "there is no such decision, file or project" is an answer. Clients of Nauro rely on that. */
function foundNothing({ effect, permission }: Listed, { envelope }: Reply): boolean {
  const isMissing =
    (envelope.error as { code: string } | undefined)?.code === "not_found" || envelope.status === "error";
  return isMissing && effect === "read" && permission.startsWith("record:");
}
