import type { Dependency } from "./dependency.ts";
import { mayBringIn } from "./may-bring-in.ts";
import { INSTALLERS, type Installer, isAmong, takesValue } from "./package-managers.ts";
import { commandsIn, type SimpleCommand } from "./shell.ts";

/** The packages and images that a script installs, pulls or runs by name. */
export function installedBy(script: string, firstLine = 1): Dependency[] {
  return mayBringIn(script) ? commandsIn(script, firstLine).flatMap(packagesOf) : [];
}

export function packagesOf(command: SimpleCommand): Dependency[] {
  const [program = "", ...args] = command.words;
  // These two say what they do in an option.
  if (program === "helm" && args.includes("upgrade") && !args.some((arg) => /^(?:-i|--install)$/.test(arg))) return [];
  if (/^(?:pacman|yay|paru)$/.test(program) && !args.some((arg) => /^(?:-S[yu]*|--sync)$/.test(arg))) return [];
  for (const installer of INSTALLERS) {
    const found = installer.program.test(program) && read(installer, command);
    if (found) return found;
  }
  return [];
}

/** Nothing if the command is another of the same program's. */
function read(installer: Installer, { words, lines, line }: SimpleCommand): Dependency[] | undefined {
  const { verb, takes, naming, idle } = installer;
  const operands: number[] = [];
  const named: [text: string, at: number][] = [];
  let verbLength = verb.test("") ? 0 : undefined;
  for (let at = 1; at < words.length; at++) {
    const word = words[at] as string;
    if (word.startsWith("-")) {
      const [, option = "", attached] = /^([^=]*)(?:=(.*))?/s.exec(word) ?? [];
      if (isAmong(option, `--help --dry-run ${idle ?? ""}`)) return [];
      const value = attached ?? (option !== "--" && takesValue(installer, option) ? words[++at] : undefined);
      if (value && isAmong(option, naming)) named.push([value, at]);
      continue;
    }
    operands.push(at);
    if (verbLength !== undefined) {
      // Once an option has named the package, the operand is only one of its programs.
      if (takes === "first" && named.length > 0 && !words.includes("--with")) operands.pop();
      if (takes === "first") break;
    } else if (operands.length <= 4 && verb.test(`${operands.map((one) => words[one]).join(" ")} `))
      verbLength = operands.length;
  }
  if (verbLength === undefined) return undefined;
  const given = takes === "none" ? [] : operands.slice(verbLength).slice(takes === "last" ? -1 : 0);
  return [...named, ...given.map((at): [string, number] => [words[at] as string, at])].flatMap(([text, at]) => {
    const dependency = installer.read(text);
    return dependency ? { ...dependency, line: lines[at] ?? line } : [];
  });
}
