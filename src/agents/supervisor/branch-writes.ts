import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { Home } from "../../core/projects/home.ts";
import { readPointer } from "../../core/projects/pointer.ts";
import { updateRegistry } from "../../core/projects/registry.ts";
import { quoteBlock } from "../../core/tools/quote.ts";
import { runTool } from "../../core/tools/run-tool.ts";
import type { Tool } from "../../core/tools/tool.ts";
import { messageOf, Refusal } from "../../lib/errors.ts";
import { oneLine } from "../../lib/text.ts";
import { LocalSession } from "../../record/session/local-session.ts";
import type { AgentHub, ResultOf } from "./hub.ts";
import type { Journal, RunNotes } from "./journal.ts";

type Write = ResultOf<"list_branch_writes">["writes"][number];

const TOOLS: Record<Write["tool"], { noun: string; load(): Promise<{ default: Tool }> }> = {
  propose_decision: { noun: "a decision", load: () => import("../../record/decisions/tools/propose-decision.ts") },
  store_memory: { noun: "a memory", load: () => import("../../record/memories/tools/store-memory.ts") },
  flag_question: { noun: "a question", load: () => import("../../record/decisions/tools/flag-question.ts") },
};

/**
 * Writes into a run's checkout what its model proposed for a record in git, and returns sentences for the report. What
 * cannot be written goes on the task as a comment. Done again, it writes nothing twice.
 */
export async function writeToBranch(hub: AgentHub, { notes, folder }: Journal): Promise<string[]> {
  const { checkout } = notes;
  if (!checkout?.ready) return [];
  const sentences: string[] = [];
  const { writes } = await hub.call("list_branch_writes", { run_id: notes.run }).catch((error: unknown) => {
    if (notes.isInGit) sentences.push(`Any decision that it proposed is not on the branch: ${messageOf(error)}`);
    return { writes: [] };
  });
  // A home of its own, so that nothing of the operator's records or settings reaches the branch.
  const home = new Home(join(folder, "branch-writes"));
  const cwd = join(checkout.path, checkout.prefix ?? "");
  const session = new LocalSession({ home, cwd, origin: () => ({ transport: "cli", client: notes.author.name }) });
  for (const [index, write] of writes.entries()) {
    const { title = write.input.question ?? "" } = write.input;
    const what = `${TOOLS[write.tool].noun}${title ? `, “${oneLine(String(title), 100)}”` : ""}`;
    try {
      await writeOne(session, notes, write, `${notes.run} ${index}`);
      sentences.push(`Proposed on the branch: ${what}.`);
    } catch (error) {
      const why = `This could not be written to the branch: ${oneLine(messageOf(error), 300)}`;
      const body = `${why}\n${quoteBlock(JSON.stringify(write.input, null, 2))}`;
      await hub.call("add_task_comment", { task_id: notes.task.key, body }).catch(() => sentences.push(body));
      sentences.push(`Not on the branch: ${what}.`);
    }
  }
  await session.close();
  return sentences;
}

async function writeOne(session: LocalSession, { project }: RunNotes, write: Write, key: string): Promise<void> {
  const { home, cwd } = session;
  const pointer = readPointer(cwd);
  if (pointer?.id !== project || !(pointer.isInRepo || (pointer.logs && write.tool === "propose_decision")))
    throw new Refusal("not_in_git", "Its .precedent/config.json does not say where this project keeps that.");
  mkdirSync(home.projectFolder(project), { recursive: true, mode: 0o700 });
  await updateRegistry(home, ({ projects }) => {
    projects[project] = { name: pointer.name, mode: "local", repo_paths: [] };
  });
  const { default: tool } = await TOOLS[write.tool].load();
  // Beside a followed log, the questions are the hub's.
  const input = pointer.isInRepo ? write.input : { ...write.input, resolves_questions: undefined };
  await session.inProject(write.tool, {}, async (context) => {
    context.call.isUnattended = true;
    context.retry = { id: key, payload: write.tool };
    await runTool(tool, input, context);
    // What follows a person's write, such as AGENTS.md and git's merge driver, is not for this checkout.
    context.committed = undefined;
  });
}
