import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { Agent, request } from "node:http";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { fileURLToPath } from "node:url";
import { Home } from "../../src/core/projects/home.ts";
import { createHubProject } from "../../src/hub/data/create-project.ts";
import { enrol } from "../../src/hub/data/enrol.ts";
import { HubContext } from "../../src/hub/data/hub-context.ts";
import { Team } from "../../src/hub/data/team.ts";
import { issueToken } from "../../src/hub/data/tokens.ts";
import { Machine, PRECEDENT } from "../machine.ts";
import { madeUpDecisions, Prose } from "../prose.ts";
import type { Suite } from "../run.ts";
import { median, report } from "../timing.ts";

const CLIENTS = 50;
const DECISIONS = 1000;
const CALLS_PER_ROUND = 2000;
const ROUNDS = 5;
// Counted as usual, but out of reach.
const LIMITS = { PRECEDENT_HUB_TOKEN_LIMIT: "1000000", PRECEDENT_HUB_ADDRESS_LIMIT: "1000000" };

const agent = new Agent({ keepAlive: true });

/** 50 members over MCP, against an empty tool on the same stack. A size is a number of projects. */
const suite: Suite = async ({ sizes = [100] }) => {
  for (const projects of sizes) {
    const machine = new Machine();
    const tokens = await fill(new Home(join(machine.home, ".precedent")), projects);
    const hub = await Server.start([PRECEDENT, "hub", "serve", "--port", "0"], { ...machine.env, ...LIMITS });
    const empty = await Server.start(
      ["--import", "tsx", fileURLToPath(new URL("../empty-hub.ts", import.meta.url))],
      machine.env,
    );
    try {
      await measure(hub, empty, tokens, projects);
    } finally {
      await Promise.all([hub.stop(), empty.stop()]);
    }
  }
};

async function measure(hub: Server, empty: Server, tokens: string[], projects: number): Promise<void> {
  const prose = new Prose(1);
  const check = (index: number) => ({ project: `project-${index % projects}`, proposed_approach: prose.words(8) });
  const cold = await hub.load(tokens, projects, "check_decision", check);
  const jobs = {
    "empty tool": () => empty.load(tokens, CALLS_PER_ROUND, "empty", check),
    whoami: () => hub.load(tokens, CALLS_PER_ROUND, "whoami", check),
    check_decision: () => hub.load(tokens, CALLS_PER_ROUND, "check_decision", check),
  };
  const results = new Map(Object.entries(jobs).map(([name, job]) => [name, { job, rounds: [] as Load[] }]));
  for (let round = 0; round <= ROUNDS; round++) {
    for (const { job, rounds } of results.values()) {
      const load = await job();
      if (round > 0) rounds.push(load);
    }
  }
  const typical = (name: string, figure: keyof Load): number =>
    median(results.get(name)?.rounds.map((load) => load[figure]) ?? []);
  const rows = Object.keys(jobs).map((name) => [
    name,
    {
      "calls/s": typical(name, "perSecond"),
      "x empty": typical(name, "perSecond") / typical("empty tool", "perSecond"),
      "server CPU ms": typical(name, "cpuMs"),
      "x empty, by CPU": typical("empty tool", "cpuMs") / typical(name, "cpuMs"),
    },
  ]);
  report(`The hub, ${CLIENTS} clients, ${projects} projects of ${DECISIONS} decisions`, Object.fromEntries(rows));
  const megabytes = (await hub.metric("process_resident_memory_bytes")) / 2 ** 20;
  report("The hub's process", { hub: { "resident MB": megabytes, "CPU ms to index a project": cold.cpuMs } });
}

/** Makes the projects, and a token for each client, who is in all of them. */
async function fill(home: Home, projects: number): Promise<string[]> {
  const team = await Team.open(home, {});
  const names = Array.from({ length: projects }, (_, index) => `project-${index}`);
  const member = await enrol(team, undefined, { email: "admin@example.com", name: "admin", role: "admin" }, []);
  const actor = { member, credential: "bench", scopes: [], readOnly: false };
  const documents = Object.fromEntries(madeUpDecisions(DECISIONS));
  for (const name of names)
    await createHubProject(new HubContext(team, { actor, operation: "create_project", transport: "cli" }), {
      name,
      documents,
    });
  const tokens: string[] = [];
  for (let index = 0; index < CLIENTS; index++) {
    const client = await enrol(team, undefined, { email: `${index}@example.com`, name: `client ${index}` }, names);
    tokens.push((await issueToken(team.database, client, { name: "bench", scopes: ["record"] })).token);
  }
  await team.close();
  return tokens;
}

interface Load {
  perSecond: number;
  /** The server's, for each call. Unlike the rate, it does not depend on what else the machine is doing. */
  cpuMs: number;
}

export class Server {
  readonly #child: ChildProcess;
  readonly url: string;

  static async start(args: string[], env: NodeJS.ProcessEnv): Promise<Server> {
    const child = spawn(process.execPath, args, { env, stdio: ["ignore", "pipe", "ignore"] });
    let output = "";
    for await (const chunk of child.stdout.iterator({ destroyOnReturn: false })) {
      output += chunk;
      const url = /listening at (\S+)/.exec(output)?.[1];
      if (url) return new Server(child, url);
    }
    throw new Error(`${args.join(" ")} did not start.`);
  }

  private constructor(child: ChildProcess, url: string) {
    this.#child = child;
    this.url = url;
  }

  /** Each token sends its next call as soon as its last is answered. */
  async load(tokens: string[], calls: number, tool: string, inputOf: (index: number) => object): Promise<Load> {
    const [cpu, start] = [await this.metric("process_cpu_seconds_total"), performance.now()];
    let sent = 0;
    await Promise.all(
      tokens.map(async (token) => {
        while (sent < calls) await this.#call(token, tool, inputOf(sent++));
      }),
    );
    const perSecond = (calls / (performance.now() - start)) * 1000;
    return { perSecond, cpuMs: (((await this.metric("process_cpu_seconds_total")) - cpu) * 1000) / calls };
  }

  async metric(name: string): Promise<number> {
    const metrics = await (await fetch(`${this.url}/metrics`)).text();
    return Number(new RegExp(`^${name} (\\S+)`, "m").exec(metrics)?.[1]);
  }

  stop(): Promise<unknown> {
    this.#child.kill();
    return once(this.#child, "exit");
  }

  /** Bare JSON-RPC, as the official client sends it by default. */
  async #call(token: string, name: string, input: object): Promise<void> {
    const headers = {
      authorization: `Bearer ${token}`,
      accept: "application/json, text/event-stream",
      "content-type": "application/json",
      "mcp-protocol-version": "2025-11-25",
    };
    const body = JSON.stringify({ jsonrpc: "2.0", id: 1, method: "tools/call", params: { name, arguments: input } });
    const [response] = await once(
      request(`${this.url}/mcp/record`, { method: "POST", headers, agent }).end(body),
      "response",
    );
    const reply = await text(response);
    if (!reply.includes('"isError":false') || reply.includes('"text":"Error')) throw new Error(`${name}: ${reply}`);
  }
}

export default suite;
