import { checkMerged } from "../../lib/markdown.ts";
import { normalized } from "../../lib/text-file.ts";

export const PROJECT_PATH = "project.md";
export const STACK_PATH = "stack.md";

/** What people wrote in project.md or stack.md, or nothing while it is still all headings and prompts. */
export function writtenPart(file: string): string {
  const text = normalized(file);
  checkMerged(text);
  const body = text
    .replace(/<!--[^<]*?-->/g, "")
    .trim()
    .replace(/^# .*/, "")
    .trim();
  const isPrompt = (line: string): boolean =>
    /^(?:#.*|(?:- |\*\*[^*]+\*\* )?\[.*\]|.*\*\(example - .*|)$/.test(line.trim());
  return body.split("\n").every(isPrompt) ? "" : body;
}

export function stackNames(stack: string): string[] {
  return [...stack.matchAll(/^[-*+][^\S\n]+\*\*([^*\n]+)\*\*/gm)].map(([, name = ""]) => name.replace(/:$/, ""));
}

/** The stack without its prose and nested bullets. */
export function stackOutline(stack: string): string {
  return stack
    .split("\n")
    .filter((line) => /^(?:#+|[-*+])\s/.test(line))
    .join("\n");
}
