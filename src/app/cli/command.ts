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
  /** Returns nothing if it has done its own printing. */
  run(input: v.InferOutput<Input>, session: LocalSession): Promise<CommandResult | undefined>;
}

/** Something that can be typed after `precedent`. */
export type Offered = { name: string } & ({ usage: Tool; tool: Tool } | { usage: Command; tool?: undefined });

export interface CommandTable {
  names(): string[];
  find(words: string[]): Promise<Offered | undefined>;
}

export function defineCommand<Input extends InputSchema>(command: Command<Input>): Command<Input> {
  return command;
}
