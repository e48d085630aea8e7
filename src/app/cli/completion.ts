import { SETTINGS } from "../../core/projects/settings.ts";
import { type CommandTable, takesServer } from "./command.ts";
import { flagsOf, formatsOf } from "./flags.ts";

/** Each asks the installed version for its candidates, so it never goes stale. With none, the shell offers files. */
export const SCRIPTS = {
  bash: `_precedent() {
  COMPREPLY=($(precedent completion bash -- "\${COMP_WORDS[@]:1:COMP_CWORD}" 2>/dev/null))
}
complete -o default -F _precedent precedent`,
  zsh: `_precedent() {
  local -a found
  found=(\${(f)"$(precedent completion zsh -- "\${(@)words[2,CURRENT]}" 2>/dev/null)"})
  if (( $#found )); then compadd -a found; else _files; fi
}
(( $+functions[compdef] )) || { autoload -Uz compinit && compinit }
compdef _precedent precedent`,
  fish: `function __precedent_candidates
  set -l current (commandline -ct)
  precedent completion fish -- (commandline -opc)[2..] "$current" 2>/dev/null; or __fish_complete_path "$current"
end
complete -c precedent -f -a '(__precedent_candidates)'`,
};

/** What the last of `words` could become. They start after the program's name. */
export async function candidatesFor(commands: CommandTable, words: string[]): Promise<string[]> {
  const line = words[0] === "help" && words.length > 1 ? words.slice(1) : words;
  const last = line.at(-1) ?? "";
  // Bash passes `--format=json` as three words, and the other shells as one.
  const [, joined = "", flag, typed = ""] = /^((--[\w-]+)?=)?(.*)/s.exec(last) ?? [];
  const before = [...line.slice(0, -1).filter((word) => word !== "="), ...(flag ? [flag] : [])];
  const choices = [...new Set(await choicesAfter(commands, before, typed))].filter((choice) =>
    choice.startsWith(typed),
  );
  return flag ? choices.map((choice) => joined + choice) : choices;
}

async function choicesAfter(commands: CommandTable, before: string[], typed: string): Promise<string[]> {
  const names = commands.names().map((name) => name.split(" "));
  if (before.length === 0) return names.map(([first = ""]) => first);
  const subcommands =
    before.length === 1 ? names.flatMap(([first, second]) => (first === before[0] && second) || []) : [];
  const offered = await commands.find(before);
  if (!offered) return subcommands;

  const { usage, name } = offered;
  const flags = flagsOf(usage);
  const awaiting = flags.find((flag) => `--${flag.name}` === before.at(-1) && flag.kind !== "boolean");
  if (awaiting) return awaiting.choices?.map(String) ?? [];
  if (before.at(-1) === "--format") return formatsOf(usage);
  if (before.at(-1) === "--fail-on") return Object.keys(usage.failOn ?? {});
  if (typed.startsWith("-")) {
    const own = flags.map((flag) => `--${flag.fallback === true ? "no-" : ""}${flag.name}`);
    const common = [...(usage.failOn ? ["--fail-on"] : []), ...(usage.takesNoProject ? [] : ["--project"])];
    return [...own, ...common, ...(takesServer(usage) ? ["--server"] : []), "--format", "--json", "--help"];
  }
  if (name === "config" && before.length === 2) return Object.keys(SETTINGS);
  const first = before.join(" ") === name ? flags.find(({ key }) => key === usage.positional?.[0]) : undefined;
  return [...subcommands, ...(first?.choices?.map(String) ?? [])];
}
