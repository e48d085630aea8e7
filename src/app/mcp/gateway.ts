import { randomUUID } from "node:crypto";
import * as v from "valibot";
import { VERSION } from "../../core/projects/installation.ts";
import { termsOf, wordsOf } from "../../core/search/words.ts";
import { described, integer, parseInput, text } from "../../core/tools/arguments.ts";
import { quoteLine } from "../../core/tools/quote.ts";
import { failureReply, type Reply, successReply } from "../../core/tools/reply.ts";
import type { InputSchema, Tool } from "../../core/tools/tool.ts";
import { PrecedentError, Refusal } from "../../lib/errors.ts";
import { type Listed, schemaOf } from "./listing.ts";
import type { Requester, ToolCaller } from "./server.ts";

const RESULT_LIFETIME_MS = 300_000;
const MAX_KEPT_RESULTS = 100;
const PAGE_SIZE = 50;

const permissions = v.optional(described(v.array(text(100)), "Only tools that need no other permission"), []);
const toolHandle = described(text(200), "From find_tools, or the tool's name");

const FIND = v.object({
  query: v.optional(text(1000)),
  effect_class: v.optional(v.picklist(["read", "write", "delete"])),
  permissions,
});
const LOAD = v.object({ handle: toolHandle, permissions });
const EXECUTE = v.object({
  handle: toolHandle,
  version: v.optional(text(100)),
  args: v.optional(described(v.record(v.string(), v.unknown()), "As load_tool describes them"), {}),
  permissions,
});
const FETCH = v.object({
  handle: described(text(200), "A result_handle"),
  cursor: v.optional(described(text(20), "A next_cursor")),
  range: v.optional(described(v.object({ start: integer(0), end: integer(0) }), "Items from start, up to end")),
  permissions,
});

const listed = (description: string, input: InputSchema): Listed => ({
  description,
  input,
  effect: "read",
  permission: "catalog:read",
});

export const GATEWAY_TOOLS = new Map<string, Listed>([
  ["find_tools", listed("Find tools that read the project's decisions, memories, specs and code.", FIND)],
  ["load_tool", listed("Get a tool's input schema.", LOAD)],
  ["execute_tool", listed("Run a tool and get the first page of its result.", EXECUTE)],
  ["fetch", listed("Get more of a result.", FETCH)],
]);

interface KeptResult {
  items: string[];
  permission: string;
  expiresAt: number;
}

/** Four small tools that stand in front of many, for a host with little room. It reaches only those that it is given. */
export class Gateway {
  readonly #loadTools: () => Promise<Map<string, Tool>>;
  readonly #call: ToolCaller;
  readonly #results = new Map<string, KeptResult>();

  constructor(loadTools: () => Promise<Map<string, Tool>>, call: ToolCaller) {
    this.#loadTools = loadTools;
    this.#call = call;
  }

  async call(name: string, input: Record<string, unknown>, requester: Requester): Promise<Reply> {
    try {
      if (name === "find_tools") return jsonReply(await this.#find(parseInput(FIND, input)));
      if (name === "load_tool") return jsonReply(await this.#load(parseInput(LOAD, input)));
      if (name === "fetch") return jsonReply(this.#fetch(parseInput(FETCH, input)));
      const { project, project_id, cwd } = input;
      return await this.#execute(parseInput(EXECUTE, input), { project, project_id, cwd }, requester);
    } catch (error) {
      return failureReply(error);
    }
  }

  async #find({ query, effect_class: effect, permissions }: v.InferOutput<typeof FIND>): Promise<object> {
    const asked = [...termsIn(query ?? "")];
    const scored = [...(await this.#loadTools())]
      .filter(([, tool]) => (!effect || tool.effect === effect) && isAllowed(tool, permissions))
      .map(([name, tool]) => {
        const [inName, elsewhere] = [termsIn(name), termsIn(`${tool.description} ${tool.permission}`)];
        const score = asked.reduce((sum, term) => sum + (inName.has(term) ? 2 : elsewhere.has(term) ? 1 : 0), 0);
        return { name, tool, score };
      });
    const found = scored.filter(({ score }) => score > 0 || asked.length === 0).sort((a, b) => b.score - a.score);
    return {
      profile: "reduced_readonly",
      registry_version: VERSION,
      tools: found.map(({ name, tool }) => ({
        name,
        summary: tool.description,
        effects: [tool.effect],
        permissions: [tool.permission],
        schema_handle: `tool://precedent/${name}@${VERSION}`,
        version: VERSION,
      })),
    };
  }

  async #load(input: v.InferOutput<typeof LOAD>): Promise<object> {
    const { name, tool } = await this.#toolOf(input);
    return { name, description: tool.description, schema: schemaOf(tool), version: VERSION, registry_version: VERSION };
  }

  async #execute(input: v.InferOutput<typeof EXECUTE>, place: object, requester: Requester): Promise<Reply> {
    const { name, tool } = await this.#toolOf(input);
    const reply = await this.#call(name, tool, { ...place, ...input.args }, requester);
    if (reply.outcome !== "ok") return reply;
    const handle = `result://${randomUUID()}`;
    // An item is a paragraph or an entry of a list, and the items joined by line breaks are the whole reply.
    const items = reply.text().split(/(?<=\n)\n|\n(?=- )/);
    this.#results.set(handle, { items, permission: tool.permission, expiresAt: Date.now() + RESULT_LIFETIME_MS });
    for (const old of [...this.#results.keys()].slice(0, -MAX_KEPT_RESULTS)) this.#results.delete(old);
    return jsonReply({
      result_handle: handle,
      version: VERSION,
      expires_in_ms: RESULT_LIFETIME_MS,
      ...this.#fetch({ handle, permissions: [] }),
    });
  }

  #fetch({ handle, cursor, range, permissions }: v.InferOutput<typeof FETCH>): object {
    const result = this.#results.get(handle);
    if (!result || result.expiresAt < Date.now()) {
      throw new PrecedentError("handle_expired", `There is no result ${quoteLine(handle)}, or it has expired.`, {
        guidance: "Run execute_tool again.",
      });
    }
    checkAllowed(result, permissions);
    const start = cursor === undefined ? (range?.start ?? 0) : Number(cursor);
    const end = Math.min(range?.end ?? result.items.length, result.items.length);
    if (!Number.isInteger(start) || start < 0 || start > end) {
      throw new Refusal("invalid_cursor", `The cursor or range lies outside the ${result.items.length} items.`);
    }
    const next = Math.min(start + PAGE_SIZE, end);
    return {
      items: result.items.slice(start, next),
      ...(next < end && { next_cursor: String(next) }),
      expires_at: new Date(result.expiresAt).toISOString(),
    };
  }

  async #toolOf(asked: { handle: string; version?: string; permissions: string[] }) {
    const [name = "", inHandle] = asked.handle.replace(/^tool:\/\/[^/]*\//, "").split("@");
    const tool = (await this.#loadTools()).get(name);
    if (!tool) {
      throw new Refusal("invalid_handle", `${quoteLine(name)} is not offered here: this server can only read.`, {
        guidance: "find_tools lists what is.",
      });
    }
    const other = [inHandle, asked.version].find((version) => version && version !== VERSION);
    if (other) throw new Refusal("version_mismatch", `${name} is at version ${VERSION}, not ${quoteLine(other)}.`);
    checkAllowed(tool, asked.permissions);
    return { name, tool };
  }
}

function isAllowed({ permission }: { permission: string }, permissions: string[]): boolean {
  return permissions.length === 0 || permissions.includes(permission);
}

function checkAllowed(needs: { permission: string }, permissions: string[]): void {
  if (isAllowed(needs, permissions)) return;
  throw new Refusal("permission_denied", `This needs ${needs.permission}, which \`permissions\` leaves out.`);
}

function termsIn(text: string): Set<string> {
  return new Set(wordsOf(text).flatMap(termsOf));
}

function jsonReply(result: object): Reply {
  return successReply(result, () => JSON.stringify(result));
}
