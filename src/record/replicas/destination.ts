import { parseInput } from "../../core/tools/arguments.ts";
import type { CrossProjectRecord, ToolContext } from "../../core/tools/context.ts";
import { screenInput } from "../../core/tools/screen.ts";
import type { References, Tool, Writes } from "../../core/tools/tool.ts";
import { PrecedentError } from "../../lib/errors.ts";
import { LABELS } from "../memories/entry.ts";
import { kindOfId } from "../memories/kinds.ts";
import { labelled, sourceAt } from "../memories/sources.ts";

/** `project` goes to the hub, or to the replica if that fails. `shared` has nowhere to go but the hub. */
export type Destination = "here" | "project" | "shared";

/** Where a write on a linked project has to run, by what its tool declares. Nothing personal is ever sent. */
export async function destinationOf(
  tool: Tool,
  given: Record<string, unknown>,
  context: ToolContext,
): Promise<Destination> {
  if (tool.localOnly) return "here";
  let writes: Writes | undefined;
  let references: References | undefined;
  try {
    const input = parseInput(tool.input, given);
    if (tool.runsInReplica?.(input)) return "here";
    if (!tool.takesSecret) screenInput(input);
    [writes, references] = [tool.writes?.(input), tool.refersTo?.(input)];
  } catch (error) {
    // It is refused here in the same words, and a secret does not travel.
    if (error instanceof PrecedentError) return "here";
    throw error;
  }
  // ADRs are written in the checkout, whose branch the hub's copy need not be of.
  if (context.call.overlay && references?.decisions) return "here";
  const scopes = (writes?.scopes ?? []).map((scope = "project") => scope.toLowerCase());
  if (scopes.includes("personal")) return "here";
  const changed = await holdersOf(writes?.entries, context);
  const read = await holdersOf(references?.entries, context);
  // The last shared record is this machine's own; the others are copies of the hub's.
  const { personal, shared } = context.call;
  if ([...changed, ...read].some((other) => other === personal || other === shared.at(-1))) return "here";
  if (changed.length > 0 || scopes.some((scope) => scope !== "project")) return "shared";
  // Git shares such a record. Only a purge must reach the hub's copy at once.
  return context.call.isInRepo && !tool.takesSecret ? "here" : "project";
}

/** The records beside the project's that hold any of these entries. */
async function holdersOf(ids: string[] = [], context: ToolContext): Promise<CrossProjectRecord[]> {
  const holders: CrossProjectRecord[] = [];
  for (const id of ids) {
    const kind = kindOfId(id);
    if (!kind) continue;
    for (const other of [context.call.personal, ...context.call.shared]) {
      const record = await other.find();
      const sources = record ? [await sourceAt(context, kind, { scope: other.name, record })] : [];
      if (labelled(sources, LABELS.id(id), 1).length > 0) holders.push(other);
    }
  }
  return holders;
}
