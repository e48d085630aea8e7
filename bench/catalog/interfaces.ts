import { once } from "node:events";
import { Agent, request } from "node:http";
import { text } from "node:stream/consumers";
import { flagsOf } from "../../src/app/cli/flags.ts";
import { isForModels, type Tool } from "../../src/core/tools/tool.ts";
import { ENDPOINT_SCOPES } from "../../src/hub/data/access.ts";
import { PROJECT, type World } from "./world.ts";

export interface Interface {
  offers(tool: Tool): boolean;
  /** Whether a record tool works on the hub's record. */
  isHub: boolean;
  /** How many calls to leave out, and how many to time. */
  rounds: [warm: number, timed: number];
  /** The least that any call through it can cost. */
  floor(world: World): unknown;
  /** Fails on a refusal, since timing one would prove nothing. */
  call(world: World, name: string, tool: Tool, input: object): unknown;
}

const agent = new Agent({ keepAlive: true });

export const needsHub = (tool: Tool): boolean => Boolean(tool.scope ?? tool.needsHub);
const checkoutFor = (world: World, tool: Tool) => (needsHub(tool) ? world.linked : world.alone);

export const INTERFACES = {
  CLI: {
    offers: () => true,
    isHub: false,
    rounds: [0, 3],
    floor: ({ alone }) => alone.machine.runBareNode(),
    call: (world, name, tool, input) => checkoutFor(world, tool).machine.run([name, ...flagsFor(tool, input)]),
  },
  "stdio MCP": {
    offers: isForModels,
    isHub: false,
    rounds: [1, 5],
    floor: ({ alone }) => alone.server.request("ping"),
    call: (world, name, tool, input) => checkoutFor(world, tool).server.call(name, input),
  },
  "hub MCP": {
    offers: (tool) => isForModels(tool) && !tool.localOnly,
    isHub: true,
    rounds: [1, 5],
    floor: (world) => rpc(world, "record", "ping", {}),
    async call(world, name, tool, input) {
      const scope = ENDPOINT_SCOPES.find((one) => one === tool.scope) ?? "record";
      const reply = await rpc(world, scope, "tools/call", { name, arguments: input });
      if (!reply.includes('"isError":false') || /"text":"Error|status\\": ?\\"rejected/.test(reply))
        throw new Error(reply);
    },
  },
  "hub API": {
    offers: (tool) => !tool.localOnly,
    isHub: true,
    rounds: [1, 5],
    floor: (world) => send(world, "/healthz"),
    call: (world, name, _tool, input) => send(world, `/api/tools/${name}`, { project: PROJECT, ...input }),
  },
} satisfies Record<string, Interface>;

function flagsFor(tool: Tool, input: object): string[] {
  const flags = [...flagsOf(tool), { key: "project", name: "project", kind: "text" }];
  return flags.flatMap(({ key, name, kind }) => {
    const value = (input as Record<string, unknown>)[key];
    if (value === undefined) return [];
    if (kind === "boolean") return value ? `--${name}` : `--no-${name}`;
    return (kind === "json" ? [JSON.stringify(value)] : [value].flat()).map((one) => `--${name}=${one}`);
  });
}

function rpc(world: World, scope: string, method: string, params: object): Promise<string> {
  return send(world, `/mcp/${scope}?project=${PROJECT}`, { jsonrpc: "2.0", id: 1, method, params });
}

/** Bare HTTP, since `fetch` would cost more than most calls do. */
async function send({ hub, token }: World, path: string, body?: object): Promise<string> {
  const headers = {
    authorization: `Bearer ${token}`,
    accept: "application/json, text/event-stream",
    "content-type": "application/json",
    "mcp-protocol-version": "2025-11-25",
  };
  const sent = request(hub.url + path, { method: body ? "POST" : "GET", headers, agent });
  const [response] = await once(sent.end(JSON.stringify(body)), "response");
  const reply = await text(response);
  if (response.statusCode !== 200) throw new Error(reply);
  return reply;
}
