import { posix } from "node:path";
import { type Command, forEachChild, parse, type SyntaxNode, type Word } from "unbash";
import { lineFinder } from "./dependency.ts";

/** A program and its arguments, without their quotes. A wrapper such as `sudo` gives way to what it runs. */
export interface SimpleCommand {
  words: string[];
  line: number;
  /** The line of each word. */
  lines: number[];
  /** The text that it puts in a file, where the script itself holds that text. */
  writes?: Written;
}

export interface Written {
  /** Absolute, or from where the script starts. */
  path: string;
  text: string;
  appends: boolean;
}

interface Placed {
  value: string;
  line: number;
}

const MAX_DEPTH = 8;
const SHELL = /^(?:(?:ba|z|da|k|a)?sh|su|fish|pwsh|powershell)$/;

/** Programs that run the rest of their arguments: the words that say so, their options with a value, and their operands. */
const WRAPPERS: [start: RegExp, withValue?: RegExp, operands?: number][] = [
  [/^(?:sudo|doas) /, /^-[ugCDhpRrTt]$|^--(?:user|group|chdir)$/],
  [/^env /, /^-[uC]$|^--(?:unset|chdir)$/],
  [/^(?:command(?! -[vV])|exec|nohup|time|builtin|corepack|busybox|stdbuf|setsid|cross-env|chronic|xvfb-run) /],
  [/^(?:nice|ionice|xargs|arch) /, /^-[ncIPL]$/],
  [/^(?:timeout|gtimeout) /, /^-[ks]$/, 1],
  [/^(?:bundle|rbenv|pyenv|asdf|nvm|fnm) exec /],
  [/^mise (?:exec|x) (?:\S+ )*?-- /],
  [/^(?:poetry|pipenv|pdm|hatch|rye|pixi|conda|mamba|micromamba|volta) run /, /^-[np]$|^--(?:name|prefix|node)$/],
  [/^uv run (?!.*--with)/, /^-p$|^--(?:python|project|directory|group|extra)$/],
  [/^(?:python[\d.]*|py|pypy3?)(?: -[\w.]+)*? -m /],
  [/^npx (?:-y |--yes )?(?=(?:npm|pnpm|yarn|bun)[@ ])/],
  [/^php (?=\S*composer)/],
  [/^(?:docker[ -]compose (?:exec|run)|(?:docker|podman) exec) /, /^-[euwv]$|^--(?:env|user|workdir)$/, 1],
  [/^(?:ddev|lando|sail) /],
];

/** Every command that a script would run, in order: in chains, loops, substitutions and `sh -c`. */
export function commandsIn(script: string, firstLine = 1, depth = 0): SimpleCommand[] {
  const lineAt = lineFinder(script);
  const commands: SimpleCommand[] = [];
  const variables = new Map<string, string>();
  let folder = ".";

  const placed = (word: Pick<Word, "value" | "text" | "pos">): Placed[] => {
    const line = firstLine + lineAt(word.pos) - 1;
    if (!word.text.includes("$") || word.text.startsWith("'")) return [{ value: word.value, line }];
    const value = word.value.replace(/\$\{(\w+)(?:\[[@*]\])?\}|\$(\w+)/g, (all, a, b) => variables.get(a ?? b) ?? all);
    const isSplit = /^"?\$\{?\w+(?:\[[@*]\])?\}?"?$/.test(word.text);
    return (isSplit ? value.split(/\s+/) : [value]).map((one) => ({ value: one, line }));
  };
  const remember = (name: string, words: readonly Word[]): unknown =>
    variables.set(name, valuesOf(words.flatMap(placed)).join(" ").slice(0, 2000));

  const run = (node: Command, piped: string | undefined): string | undefined => {
    const given = [node.name ?? [], node.args.filter((word) => word.type === "Word")].flat().flatMap(placed);
    if (given[0]?.value === "xargs" && piped)
      given.push(...(piped.match(/\S+/g) ?? []).map((value) => ({ ...(given[0] as Placed), value })));
    const all = unwrapped(given);
    const [first] = all;
    if (!first) return undefined;
    const words = [programOf(first.value), ...valuesOf(all.slice(1))];
    const [program = "", ...args] = words;
    if (program === "cd" && args[0]) folder = from(folder, args[0]);
    const here = node.redirects.find(({ type }) => type === "HereDoc" || type === "HereString");
    const input = here?.type === "HereDoc" ? here.body.text : here ? `${here.target?.value}\n` : piped;

    const flag = SHELL.test(program) ? words.findIndex((word) => /^-[a-z]*c$|^-Command$/.test(word)) : -1;
    const inner = program === "eval" ? args.join(" ") : flag > 0 ? words[flag + 1] : SHELL.test(program) && input;
    if (inner && depth < MAX_DEPTH) {
      const line = here?.type === "HereDoc" ? firstLine + lineAt(here.body.pos) - 1 : first.line;
      for (const command of commandsIn(inner, line, depth + 1)) {
        const writes = command.writes && { ...command.writes, path: from(folder, command.writes.path) };
        commands.push({ ...command, writes });
      }
      return undefined;
    }
    const text = outputOf(program, args, input);
    const target = text === undefined ? undefined : targetOf(node, program, args);
    const writes = target && text ? { ...target, path: from(folder, target.path), text } : undefined;
    commands.push({ words, line: first.line, lines: all.map(({ line }) => line), writes });
    return text;
  };

  const visit = (node: SyntaxNode, piped?: string): string | undefined => {
    if (node.type === "Pipeline")
      return node.commands.reduce((text: string | undefined, command) => visit(command, text), undefined);
    if (node.type === "For") remember(node.name.value, node.wordlist ?? []);
    if (node.type === "Assignment")
      remember(node.name, node.value.type === "Word" ? [node.value] : node.value.elements);
    const outside = folder;
    forEachChild(node, (child) => visit(child));
    if (node.type === "Subshell") folder = outside;
    return node.type === "Command" ? run(node, piped) : undefined;
  };
  visit(parse(script));
  return commands;
}

function valuesOf(words: Placed[]): string[] {
  return words.map(({ value }) => value);
}

function from(folder: string, path: string): string {
  return posix.isAbsolute(path) ? path : posix.join(folder, path);
}

function programOf(path: string): string {
  return path.replace(/^.*[\\/]|\.(?:exe|cmd|bat|phar)$|@[\w.]+$/g, "");
}

function unwrapped(given: Placed[]): Placed[] {
  let words = given.flatMap((word, at) =>
    at === 1 && word.value === "-mpip" ? ["-m", "pip"].map((value) => ({ ...word, value })) : word,
  );
  for (let depth = 0; depth < MAX_DEPTH; depth++) {
    const [program = "", ...args] = valuesOf(words.slice(0, 12));
    const start = `${[programOf(program), ...args].join(" ")} `;
    const [pattern, withValue, operands = 0] = WRAPPERS.find(([one]) => one.test(start)) ?? [];
    if (!pattern) break;
    let at = (pattern.exec(start)?.[0] ?? "").split(" ").length - 1;
    while (/^-|^\w+=/.test(words[at]?.value ?? "")) at += withValue?.test(words[at]?.value ?? "") ? 2 : 1;
    words = words.slice(at + operands);
  }
  return words;
}

/** What a command prints, where its arguments or its input say. */
function outputOf(program: string, args: string[], input: string | undefined): string | undefined {
  const unescaped = (text: string): string => text.replaceAll("\\n", "\n").replaceAll("\\t", "\t");
  if (program === "tee" || (program === "cat" && args.every((arg) => arg === "-"))) return input;
  if (program === "echo") return `${unescaped(args.filter((arg) => !/^-[neE]+$/.test(arg)).join(" "))}\n`;
  if (program !== "printf") return undefined;
  const [format = "", ...values] = args;
  let text = "";
  do text += unescaped(format).replace(/%[sb]/g, () => values.shift() ?? "");
  while (values.length > 0 && /%[sb]/.test(format));
  return text;
}

function targetOf({ redirects }: Command, program: string, args: string[]): Omit<Written, "text"> | undefined {
  if (program === "tee") {
    const path = args.find((arg) => !arg.startsWith("-"));
    return path ? { path, appends: args.includes("-a") || args.includes("--append") } : undefined;
  }
  for (const redirect of redirects) {
    if (redirect.type !== "Redirect" || !/^&?>[>|]?$/.test(redirect.operator) || !redirect.target) continue;
    const isOutput =
      !redirect.descriptor || (redirect.descriptor.type === "FileDescriptor" && redirect.descriptor.value === 1);
    if (isOutput) return { path: redirect.target.value, appends: redirect.operator.endsWith(">>") };
  }
  return undefined;
}
