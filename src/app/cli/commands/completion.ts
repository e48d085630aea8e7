import * as v from "valibot";
import { described } from "../../../core/tools/arguments.ts";
import { UsageError } from "../../../lib/errors.ts";
import { type Command, type CommandTable, defineCommand } from "../command.ts";
import { candidatesFor, SCRIPTS } from "../completion.ts";

/** It lists every command, itself too, so it is given their table. */
export const completionCommand = (commands: CommandTable): Command =>
  defineCommand({
    description: "Print the script that gives bash, zsh or fish completion for every command and flag.",
    input: v.object({
      shell: described(v.string(), "bash, zsh or fish"),
      words: v.optional(
        described(v.array(v.string()), "The line so far, which the script passes to get its candidates"),
      ),
    }),
    positional: ["shell", "words"],
    takesNoProject: true,
    examples: ["bash >> ~/.bashrc", "zsh >> ~/.zshrc", "fish > ~/.config/fish/completions/precedent.fish"],
    async run({ shell, words }) {
      if (words) {
        const candidates = await candidatesFor(commands, words);
        return { text: candidates.join("\n"), json: candidates, failed: candidates.length === 0 };
      }
      if (!Object.hasOwn(SCRIPTS, shell))
        throw new UsageError(`shell must be bash, zsh or fish, not ${JSON.stringify(shell)}.`);
      const script = SCRIPTS[shell as keyof typeof SCRIPTS];
      return { text: script, json: script };
    },
  });
