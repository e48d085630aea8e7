import { randomUUID } from "node:crypto";
import type * as v from "valibot";
import type { Catalog } from "../../app/catalog/catalog.ts";
import { Credentials } from "../../core/projects/credentials.ts";
import type { Home } from "../../core/projects/home.ts";
import { HubClient, HubOffline, reasonOf } from "../../core/projects/hub-client.ts";
import { Refusal } from "../../lib/errors.ts";
import { oneLine } from "../../lib/text.ts";
import { bodyOf, post, SENT_REPLY } from "../../record/replicas/hub-calls.ts";
import type { Endpoint } from "../hosts/driver/driver.ts";
import { type FeedEvent, followFeed } from "./change-feed.ts";
import type { AgentLogin } from "./login.ts";

type ToolNamed<Name extends keyof Catalog> = Awaited<ReturnType<Catalog[Name]>>["default"];
export type InputOf<Name extends keyof Catalog> = v.InferInput<ToolNamed<Name>["input"]>;
export type ResultOf<Name extends keyof Catalog> = Awaited<ReturnType<ToolNamed<Name>["run"]>>;

/** What the model is offered, by scope: enough to work and to report, and nothing that deletes. */
const MODEL_TOOLS: Record<string, (keyof Catalog)[]> = {
  board: [
    ...(["get_task", "list_tasks", "get_workflow", "list_sprints", "add_task_comment", "move_task"] as const),
    ...(["assign_task", "create_task", "update_task", "block_task", "add_task_label", "link_task_decision"] as const),
  ],
  record: [
    ...(["check_decision", "search_decisions", "get_decision", "propose_decision", "flag_question"] as const),
    ...(["search_memories", "get_memory", "store_memory", "list_conventions", "get_convention"] as const),
    ...(["get_raw_file", "get_sdd_change", "get_sdd_artifact", "get_sdd_spec_by_capability"] as const),
  ],
  drive: ["list_attachments", "read_file", "search_files"],
};

/** A hub's tools, called with a client's login. */
export class HubTools {
  protected readonly client: HubClient;
  protected readonly project: string | undefined;

  constructor(client: HubClient, project: string | undefined) {
    this.client = client;
    this.project = project;
  }

  /** Fails with `HubOffline` if trying later may work, and else with a `Refusal` that has the hub's own code. */
  async call<Name extends keyof Catalog>(name: Name, input: InputOf<Name>): Promise<ResultOf<Name>> {
    const client = this.client;
    const response = await post(client, `/api/tools/${name}`, { project: this.project, ...input });
    const { outcome, envelope, text } = await bodyOf(client, response, SENT_REPLY);
    if (outcome === "ok") return envelope as ResultOf<Name>;
    if (outcome === "crashed") throw new HubOffline("hub_offline", `${name} failed on the hub: ${oneLine(text, 300)}`);
    throw new Refusal(
      (envelope.error as { code?: string })?.code ?? outcome,
      oneLine(text.replace(/^Error: /, ""), 1000),
    );
  }
}

/** Those tools with an agent's own token, and what else its supervisor needs of the hub. */
export class AgentHub extends HubTools {
  readonly login: AgentLogin;
  readonly #credentials: Credentials;

  constructor(home: Home, login: AgentLogin, project?: string) {
    super(new HubClient(home, login.origin, login.name), project);
    this.login = login;
    this.#credentials = new Credentials(home, login.name);
  }

  follow(onEvent: (event: FeedEvent) => void, stop: AbortSignal): Promise<void> {
    const { origin } = this.login;
    return followFeed(origin, () => this.#credentials.get(origin)?.token, onEvent, stop);
  }

  /** `toolNames` are all that the catalog has. */
  endpoints(scopes: readonly string[], toolNames: readonly string[]): Endpoint[] {
    const open = Object.entries(MODEL_TOOLS).filter(([scope]) => scopes.includes(scope));
    return open.map(([name, tools]) => ({
      name,
      url: `${this.login.origin}/mcp/${name}?project=${this.project}`,
      tools,
      withheld: toolNames.filter((tool) => !(tools as string[]).includes(tool)),
    }));
  }

  /** A proxy may pass the API and not MCP, and a model would then be paid to find that out. */
  async checkEndpoints(endpoints: Endpoint[]): Promise<void> {
    for (const { url, name } of endpoints) {
      const headers = { accept: "application/json, text/event-stream" };
      const request = { jsonrpc: "2.0", id: randomUUID(), method: "ping" };
      const response = await post(this.client, `/mcp/${name}`, request, { headers });
      if (!response.ok || !response.bytes.includes(request.id))
        throw new Refusal("no_tools", `The agent's tools cannot be reached at ${url}: ${await reasonOf(response)}`);
    }
  }
}
