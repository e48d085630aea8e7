import { existsSync, realpathSync } from "node:fs";
import { isAbsolute, join, relative, sep } from "node:path";
import { logsFollowedIn, RECORD_IN_REPO } from "../../core/projects/pointer.ts";
import type { ToolContext } from "../../core/tools/context.ts";
import { hasCode, PrecedentError, reasonFor } from "../../lib/errors.ts";
import { oneLine } from "../../lib/text.ts";
import { normalized, readTextFile } from "../../lib/text-file.ts";
import { cursorRuleFile } from "./cursor-rule.ts";
import { PROTOCOL } from "./instructions.ts";

const BEGIN = "<!-- precedent:begin (generated; edits between these markers are replaced) -->";
const END = "<!-- precedent:end -->";
const MARKERS = /(?<=^\uFEFF?)<!-- precedent:(begin|end)\b.*-->/gm;

const WHERE_THE_RECORD_IS = `The record is Markdown in \`${RECORD_IN_REPO}/\`: start with \`project.md\` and the file names in \`decisions/\`. Commit changes to it with the work that they belong to.`;

/** The file that holds the block: AGENTS.md, or the one that it links to, such as CLAUDE.md. */
export function agentsFile(repo: string): string {
  return linkedFile(repo, "AGENTS.md");
}

/** The text of a host's own file of instructions, such as CLAUDE.md, unless a link makes it and AGENTS.md one file. */
export function separateInstructions(repo: string, name: string): string | undefined {
  const file = linkedFile(repo, name);
  return file === agentsFile(repo) ? undefined : textIfReadable(file);
}

/** A clone brings its links with it, so one is followed only to Markdown of the repository, outside git's and our folders. */
function linkedFile(repo: string, name: string): string {
  const file = join(repo, name);
  if (!existsSync(file)) return file;
  const way = relative(realpathSync.native(repo), realpathSync.native(file));
  const isBarred = way.split(sep).some((part) => /^\.(?:\.|git|precedent)$/i.test(part));
  return isBarred || isAbsolute(way) || !way.endsWith(".md") ? file : join(repo, way);
}

export function hasBlock(text: string | undefined): boolean {
  return text?.includes("<!-- precedent:begin") ?? false;
}

export function hasAgentsBlock(repo: string): boolean {
  return hasBlock(textIfReadable(agentsFile(repo)));
}

/** What our block in a repository's AGENTS.md says now, without its escapes. Empty if there is none. */
export function agentsBlockText(repo: string): string {
  const text = normalized(textIfReadable(agentsFile(repo)) ?? "");
  const [begin, end] = text.matchAll(MARKERS);
  return begin && end ? text.slice(begin.index, end.index).replaceAll(" \\@", " @") : "";
}

function textIfReadable(file: string): string | undefined {
  try {
    return readTextFile(file);
  } catch (error) {
    if (hasCode(error, "unreadable")) return undefined;
    throw error;
  }
}

/** The file with our block put in or brought up to date. No other byte changes. */
export function withBlock(file: string | undefined, block: string): string {
  const text = file ?? "";
  const newline = text.includes("\r\n") ? "\r\n" : "\n";
  const ours = block.replaceAll("\n", newline);
  const range = blockRange(text);
  if (range) return text.slice(0, range.start) + ours + text.slice(range.end);
  return text === "" ? ours + newline : text + newline + (text.endsWith("\n") ? ours + newline : newline + ours);
}

/** Undoes `withBlock`, to the byte. Nothing is left of a file that held only our block. */
export function withoutBlock(text: string): string {
  const range = blockRange(text);
  if (!range) return text;
  const [before, after] = [text.slice(0, range.start), text.slice(range.end)];
  if (after === "") return before.replace(/(?:\r?\n){1,2}$/, "");
  return before.replace(/(?<=\n)\r?\n$/, "") + after.replace(/^\r?\n/, "");
}

/** The file is committed, so it holds only what every teammate has. Memories come and go too often for it. */
export async function blockSummary(context: ToolContext): Promise<string> {
  const { briefing } = await import("./briefing.ts");
  return (await briefing(context, 0, { projectOnly: true, memories: 0 })).content;
}

/** For decisions that git keeps, it stands in place of a briefing, which any two branches would conflict over. */
function whereDecisionsAre({ call }: ToolContext, repo: string): string | undefined {
  const logs = logsFollowedIn(repo)?.map(({ path }) => `\`${oneLine(path)}\``);
  const places = [
    logs && `The decisions are the ADRs in ${logs.join(", ")}. Commit a new one with the work that it belongs to.`,
    call.isInRepo && WHERE_THE_RECORD_IS,
  ];
  return places.filter(Boolean).join(" ") || undefined;
}

export async function agentsBlock(context: ToolContext, repo: string): Promise<string> {
  const content = whereDecisionsAre(context, repo) ?? (await blockSummary(context));
  const body = `# Precedent: the decisions of ${oneLine(context.call.project.name)}

${PROTOCOL}

Without the MCP tools, run them as commands: \`precedent check-decision "<approach>"\`, \`precedent get-context\`, \`precedent --help\`.

${content}`;
  // Stored text must not be able to end the block, or to pass a title off as a host's `@file` import.
  const inert = body
    .replaceAll("<!-- precedent:", "<!--  precedent:")
    .replace(/^(?:- D\d+ — |- \[|- con-| {2}“|\*\*Stack:).*/gm, (line) => line.replace(/(?<=\s)@/g, "\\@"));
  return `${BEGIN}\n${inert}\n${END}`;
}

/**
 * Brings the block up to date in each repository's AGENTS.md and Cursor rule, and returns the files that changed. Only
 * with `create` is a block added to an AGENTS.md that has none. A file that cannot be changed safely becomes a warning.
 */
export async function updateAgentsFiles(context: ToolContext, repos: string[], create = false): Promise<string[]> {
  const changed: string[] = [];
  const files = repos.flatMap((repo) =>
    [agentsFile(repo), cursorRuleFile(repo)].flatMap((file) => (file ? { repo, file } : [])),
  );
  for (const { repo, file } of files) {
    let isOurs = create && file.endsWith(".md");
    try {
      const text = readTextFile(file);
      isOurs ||= hasBlock(text);
      if (!isOurs) continue;
      const updated = withBlock(text, await agentsBlock(context, repo));
      if (updated === text) continue;
      (await import("../../lib/write-file.ts")).writeTextFile(file, updated);
      changed.push(file);
    } catch (error) {
      if (isOurs) context.warn(`${file} was left as it is. ${reasonFor(error, file)}`);
    }
  }
  return changed;
}

function blockRange(text: string): { start: number; end: number } | undefined {
  const markers = [...text.matchAll(MARKERS)];
  const [begin, end] = markers;
  if (!begin) return undefined;
  if (markers.length === 2 && begin[1] === "begin" && end?.[1] === "end")
    return { start: begin.index, end: end.index + end[0].length };
  throw new PrecedentError(
    "damaged_markers",
    "It needs exactly one precedent:begin marker, followed by one precedent:end.",
  );
}
