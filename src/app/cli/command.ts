import type * as v from "valibot";
import type { InputSchema, Tool, Usage } from "../../core/tools/tool.ts";
import type { LocalSession } from "../../record/session/local-session.ts";

export interface CommandResult {
  text: string;
  /** What `--json` prints. */
  json: unknown;
  /** Exits 1 after printing. */
  failed?: boolean;
}

/** Something that only the command line offers, because it concerns this machine or needs a person at it. */
export interface Command<Input extends InputSchema = InputSchema> extends Usage<Input> {
  /** The arguments that name a file, and take `-` for standard input or output. */
  streams?: string[];
  /** It calls a hub's tools, so it takes `--server` as they do. */
  needsHub?: true;
  /** Returns nothing if it has done its own printing. */
  run(input: v.InferOutput<Input>, session: LocalSession): Promise<CommandResult | undefined>;
}

/** Something that can be typed after `precedent`. */
export type Offered = { name: string } & ({ usage: LocalTool; tool: Tool } | { usage: Command; tool?: undefined });

/** A tool as the command line offers it, which may be with flags that only this machine can answer. */
export interface LocalTool extends Tool {
  /** Turns a command line's arguments into the tool's own. */
  prepare?(input: Record<string, unknown>, session: LocalSession): Promise<Record<string, unknown>>;
}

export interface CommandTable {
  names(): string[];
  find(words: string[]): Promise<Offered | undefined>;
}

/** Whether `--server` may name the hub that it goes to. */
export function takesServer(usage: Usage & Pick<Tool, "needsHub" | "scope">): boolean {
  return Boolean(usage.needsHub || usage.scope);
}

export function defineCommand<Input extends InputSchema>(command: Command<Input>): Command<Input> {
  return command;
}
