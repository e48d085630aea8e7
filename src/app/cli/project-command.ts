import type * as v from "valibot";
import type { Located } from "../../core/projects/resolve.ts";
import type { ToolContext } from "../../core/tools/context.ts";
import { noticesOf } from "../../core/tools/reply.ts";
import type { InputSchema } from "../../core/tools/tool.ts";
import type { LocalSession, Place } from "../../record/session/local-session.ts";
import type { Command, CommandResult } from "./command.ts";
import { printError } from "./terminal.ts";

export interface ProjectCommand<Input extends InputSchema> extends Omit<Command<Input>, "run"> {
  /** What history calls the writes that it makes. */
  operation: string;
  run(
    input: v.InferOutput<Input>,
    context: ToolContext,
    located: Located,
    session: LocalSession,
  ): Promise<CommandResult>;
}

/** A command on the project of the working folder, or of `--project`. Warnings go to standard error. */
export function defineProjectCommand<Input extends InputSchema>({
  operation,
  run,
  ...usage
}: ProjectCommand<Input>): Command<Input> {
  return {
    ...usage,
    async run(input, session) {
      const { result, context } = await session.inProject(operation, input as Place, async (context, located) => {
        return { context, result: await run(input, context, located, session) };
      });
      for (const notice of noticesOf(context)) printError(notice);
      return result;
    },
  };
}
