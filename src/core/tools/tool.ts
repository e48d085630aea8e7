import type * as v from "valibot";
import type { ToolContext } from "./context.ts";

export type Effect = "read" | "write" | "delete";

export type InputSchema = v.ObjectSchema<v.ObjectEntries, undefined>;

/** Written as a method so that, as with `run` and `text`, any one tool is still a `Tool`. */
type FromResult<Result, Value> = { of(result: Result): Value }["of"];

/** What the command line needs to offer something. */
export interface Usage<Input extends InputSchema = InputSchema, Result = object> {
  /** The first sentence stands alone in lists. */
  description: string;
  input: Input;
  /** Arguments that may be given without their flag, in this order. A list takes all that remain. */
  positional?: string[];
  /** One-letter flags, by argument. */
  short?: Record<string, string>;
  /** Command lines, without `precedent <command>`. */
  examples: string[];
  /** Further choices for `--format`, each of which renders a result. */
  formats?: Record<string, FromResult<Result, string>>;
  /** `--project` would mean nothing to it, so it is refused and not dropped. */
  takesNoProject?: true;
  /** It says what waits for a person, so on a linked project the command line asks the hub for news first. */
  pullsFirst?: true;
  /** Choices for `--fail-on`, which exits 1 after a result that the chosen one accepts. */
  failOn?: Record<string, FromResult<Result, boolean>>;
}

/** The records that a call may change. */
export interface Writes {
  /** `project`, which is also what `undefined` means, `personal`, or the name of a shared record. */
  scopes?: (string | undefined)[];
  /** Ids of memories and conventions, each changed in the record that holds it. */
  entries?: string[];
}

/** What a call's arguments name, as the caller wrote it. */
export interface References {
  /** Ids of memories and conventions that it only reads. */
  entries?: string[];
  decisions?: (string | number | undefined)[];
  questions?: string[];
}

/** A capability, declared once. Every way in is derived from this; its name is its key in the catalog. */
export interface Tool<Input extends InputSchema = InputSchema, Result extends object = object, Context = unknown>
  extends Usage<Input, NoInfer<Result>> {
  effect: Effect;
  /** A write that replaces what was there, rather than adding to it. MCP hosts may then ask the user first. */
  overwrites?: true;
  permission: `${string}:${string}`;
  /** Only a hub tool has one: what a credential must open to call it. A record tool needs `record`. */
  scope?: "record" | "board" | "drive" | "mindmap" | "manage" | "every";
  /** It needs a checkout or files on this machine, so a hub never offers it. */
  localOnly?: true;
  /** Whether the call counts on a replica's own history, so on a linked project it runs there, and its result is pushed. */
  runsInReplica?(input: v.InferOutput<Input>): boolean;
  /** It joins files on this machine with a hub, and its context is a `HubClientContext`. */
  needsHub?: true;
  /** Never offered over MCP, where a model may be holding a person's rights. */
  peopleOnly?: true;
  /** Only `precedent agent` has a use for it, so it is not offered over MCP. */
  supervisorOnly?: true;
  /** Its arguments are expected to hold a secret, and are not stored. */
  takesSecret?: true;
  /** Outside any project it still runs, on the personal and shared records. */
  worksAnywhere?: true;
  /** Over MCP the reply is the envelope as JSON instead of the text. */
  repliesWithJson?: true;
  /** Decides where a write on a linked project runs. Without it, the tool changes the project's record alone. */
  writes?(input: v.InferOutput<Input>): Writes;
  /** Keeps a write from a hub that cannot see what it names, or has just given its number to something else. */
  refersTo?(input: v.InferOutput<Input>): References;
  run(input: v.InferOutput<Input>, context: Context): Promise<Result>;
  text(result: Result, input: v.InferOutput<Input>): string;
}

export function isForModels(tool: Tool): boolean {
  return !tool.peopleOnly && !tool.supervisorOnly;
}

export function defineTool<Input extends InputSchema, Result extends object>(
  tool: Tool<Input, Result, ToolContext>,
): Tool<Input, Result, ToolContext> {
  return tool;
}
