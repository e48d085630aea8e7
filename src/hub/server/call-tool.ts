import type { Origin } from "../../core/store/store.ts";
import { parseInput } from "../../core/tools/arguments.ts";
import { type Reply, successReply } from "../../core/tools/reply.ts";
import { runTool, type ToolOutput } from "../../core/tools/run-tool.ts";
import { screenInput } from "../../core/tools/screen.ts";
import type { Tool, Writes } from "../../core/tools/tool.ts";
import { hasCode, PrecedentError, Refusal, UsageError } from "../../lib/errors.ts";
import { shortHash } from "../../lib/hash.ts";
import { DECISIONS } from "../../record/decisions/kind.ts";
import { LABELS } from "../../record/memories/entry.ts";
import { MEMORIES } from "../../record/memories/kinds.ts";
import { isInGit, whereToEdit } from "../../record/replicas/git-copy/text.ts";
import { keepForBranch } from "../board/branch-writes.ts";
import { noteProposal } from "../board/proposals.ts";
import { taskResults } from "../board/results.ts";
import { type Actor, authorize, opens } from "../data/access.ts";
import { audit } from "../data/audit.ts";
import { HubContext } from "../data/hub-context.ts";
import { type HubTool, isHubTool } from "../data/hub-tool.ts";
import { once, receiptIdOf } from "../data/retries.ts";
import type { Hub } from "./hub.ts";
import { purgeProject } from "./purge-project.ts";
import { failureOf } from "./replies.ts";

export interface Caller {
  actor: Actor;
  transport: Origin["transport"];
  address: string;
  /** The project for a call that names none. */
  project?: string;
  /** A write that is sent again with the same key happens once. */
  retryKey?: string;
  baseCommit?: string;
}

/** Their replies say where a decision that is copied from git is edited. */
const SHOW_DECISIONS = ["search_decisions", "list_decisions", "get_decision", "get_context", "global_search"];

type Input = Record<string, unknown>;
type HubOutcome = ToolOutput & Pick<Reply, "isRepeat">;

/** Runs any tool of the catalog for a member whose credential opens its scope. Never fails: a failure is a reply too. */
export async function callTool(hub: Hub, caller: Caller, name: string, tool: Tool, given: Input): Promise<Reply> {
  let context: HubContext | undefined;
  let reply: Reply;
  try {
    const { actor, transport } = caller;
    context = new HubContext(hub.team, {
      actor,
      transport,
      operation: name,
      project: projectIn(given) ?? caller.project,
    });
    const isOwn = actor.member.role === "viewer" && (await isAboutOwnMemory(tool, given, context));
    authorize(actor, isOwn ? { ...tool, permission: "memory:own" } : tool);
    const { result, text, isRepeat }: HubOutcome = await (isHubTool(tool)
      ? runHubTool(tool, given, context, caller)
      : runRecordTool(tool, given, context, caller, isOwn));
    reply = successReply(result, text, context.usedRecord);
    reply.isRepeat ??= isRepeat;
    reply.envelope.project = "project" in result ? result.project : (context.usedProject ?? reply.envelope.project);
  } catch (error) {
    reply = failureOf(error, hub, context?.usedRecord);
    // A write that is sent again was entered when it was done.
    const isRefused = error instanceof Refusal && error.code !== "already_done";
    if (context && isRefused && (tool.effect !== "read" || error.code === "forbidden"))
      await enter(context, caller, error.code).catch((fault: unknown) => failureOf(fault, hub));
  }
  reply.envelope.store = "hub";
  hub.metrics.toolCalls.inc({ tool: name, outcome: reply.outcome });
  return reply;
}

/** Whether all that a write declares it changes is in the member's personal memories. */
async function isAboutOwnMemory(tool: Tool, given: Input, { team, member }: HubContext): Promise<boolean> {
  if (!tool.worksAnywhere || !tool.permission.startsWith("memory:")) return false;
  const { scopes = [], entries = [] } = writesOf(tool, given) ?? {};
  if (scopes.some((scope) => scope?.toLowerCase() !== "personal")) return false;
  if (entries.length === 0) return scopes.length > 0;
  const personal = await team.records.find({ kind: "member", id: member.id });
  const memories = await personal?.collection(MEMORIES);
  return entries.every((id) => memories?.find(LABELS.id(id), 1).length);
}

/** Nothing for arguments that are not valid, since rights are checked before they are. */
function writesOf(tool: Tool, given: Input): Writes | undefined {
  try {
    return tool.writes?.(parseInput(tool.input, given));
  } catch (error) {
    if (error instanceof PrecedentError) return undefined;
    throw error;
  }
}

/** With `isOwn` the tool reaches the member's personal record and no other, whatever its arguments say. */
async function runRecordTool(
  tool: Tool,
  given: Input,
  context: HubContext,
  caller: Caller,
  isOwn: boolean,
): Promise<ToolOutput> {
  const project = isOwn
    ? undefined
    : await context.project().catch((error: unknown) => {
        if (tool.worksAnywhere && hasCode(error, "no_project")) return undefined;
        throw error;
      });
  const record = context.record(project, { withShared: !isOwn, asStored: tool.takesSecret });
  if (project && opens(caller.actor, "board"))
    record.call.searchTasks = (query, limit) => taskResults(context, project, query, limit);
  if (project?.copy && isInGit(project.copy) && SHOW_DECISIONS.includes(context.cause.operation))
    record.warn(whereToEdit(project.copy));
  if (tool.effect === "read") return runTool(tool, given, record);
  // Indexed inside the write's transaction, a cold project would hold up every other write to SQLite.
  if (tool.permission.startsWith("record:"))
    await (record.call.overlay?.collection() ?? record.call.record.collection(DECISIONS));
  if (project) record.call.purgeHoldings = (secret) => purgeProject(context, project, secret);
  record.call.baseCommit = caller.baseCommit;
  if (caller.retryKey && !tool.takesSecret)
    record.retry = { id: receiptIdOf(context.member.id, caller.retryKey), payload: payloadOf(context, given) };
  const outcome = await runTool(tool, given, record).catch((error: unknown) => keepForBranch(context, given, error));
  if (record.committed) context.target = `version ${record.committed.to}`;
  await noteProposal(context, outcome.result);
  if (!record.isRepeat || record.committed) await enter(context, caller);
  return outcome;
}

async function runHubTool(tool: HubTool, given: Input, context: HubContext, caller: Caller): Promise<HubOutcome> {
  const input = parseInput(tool.input, given);
  const write = async (): Promise<object> => {
    const result = await tool.run(input, context);
    if (!tool.routine && !context.isRepeat) await enter(context, caller);
    return result;
  };
  const outcomeOf = (result: object) => ({ result, text: () => tool.text(result, input) });
  if (tool.effect === "read") return outcomeOf(await tool.run(input, context));

  if (!tool.takesSecret) screenInput(tool.quotes ? { ...input, [tool.quotes]: undefined } : input);
  const key = typeof input.operation_id === "string" ? input.operation_id : caller.retryKey;
  const { database, member } = context;
  if (!key) return outcomeOf(await database.atomically(write));
  // A hash of a short secret could be guessed from.
  const payload = payloadOf(context, tool.takesSecret ? {} : input);
  const retry = { memberId: member.id, key, payload, keepsResult: !tool.givesSecret };
  const { result, isRepeat } = await once(database, retry, write);
  return { ...outcomeOf(result), isRepeat };
}

function enter(context: HubContext, { actor, address }: Caller, refused?: string): Promise<void> {
  const { database, cause, target, usedProject } = context;
  return audit(database, { actor, address, action: cause.operation, target, projectId: usedProject?.id, refused });
}

function payloadOf({ cause, namedProject }: HubContext, input: Input): string {
  return shortHash(JSON.stringify([cause.operation, namedProject, input]));
}

function projectIn({ project, project_id: id }: Input): string | undefined {
  const reference = project || id || undefined;
  if (reference === undefined || typeof reference === "string") return reference;
  throw new UsageError("project must be of type string.");
}
