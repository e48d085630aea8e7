import { DockerfileParser, From } from "dockerfile-ast";
import type { Dependency } from "../dependency.ts";
import { installedBy } from "../installs.ts";
import { image } from "../specifiers.ts";

/** The images that a Dockerfile starts from or copies from, and what it installs. */
export function builtFrom(text: string): Dependency[] {
  const file = DockerfileParser.parse(text);
  const lines = text.split("\n");
  const values = new Map(
    file.getInitialARGs().map((arg) => [arg.getProperty()?.getName(), arg.getProperty()?.getValue()]),
  );
  const stages = new Set(["scratch", ...file.getFROMs().map((from) => from.getBuildStage()?.toLowerCase())]);
  return file.getInstructions().flatMap((instruction) => {
    const { start, end } = instruction.getRange();
    const source = lines.slice(start.line, end.line + 1).join("\n");
    if (instruction.getKeyword() === "RUN") return installedBy(scriptOf(source), start.line + 1);
    const written =
      instruction instanceof From ? instruction.getImage() : /^\s*COPY\s.*--from=(\S+)/i.exec(source)?.[1];
    const reference = written?.replace(/\$\{(\w+)[^}]*\}|\$(\w+)/g, (whole, a, b) => values.get(a ?? b) || whole) ?? "";
    // `FROM redis AS redis` names the image, though a stage has that name too.
    const isStage =
      stages.has(reference) && !(instruction instanceof From && instruction.getBuildStage() === reference);
    const named = isStage ? undefined : image(reference);
    return named ? { ...named, line: start.line + 1 } : [];
  });
}

/** Docker drops comments between continued lines, takes a JSON list as a command, and gives a bare heredoc to the shell. */
function scriptOf(instruction: string): string {
  return instruction
    .replace(/^\s*RUN(?:\s+--\S+(?:\s+\\$)?)*/im, (flags) => flags.replace(/[^\n\\]/g, " "))
    .replace(/(?<=\\[ \t]*\n(?:[ \t]*(?:#.*)?\n){0,20})[ \t]*(?:#.*)?(?=\n)/g, " \\")
    .replace(/^\s*\[(".*")\s*\]\s*$/, (_, list: string) => list.replace(/",\s*"/g, '" "'))
    .replace(/^\s*<</, "sh <<");
}
