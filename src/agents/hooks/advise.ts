import type { Home } from "../../core/projects/home.ts";
import { Unresolved } from "../../core/projects/resolve.ts";
import type { ToolContext } from "../../core/tools/context.ts";
import { noticesOf } from "../../core/tools/reply.ts";
import { withLock } from "../../lib/lock.ts";
import { oneLine } from "../../lib/text.ts";
import { LocalSession } from "../../record/session/local-session.ts";
import type { HookEvent } from "../hosts/hook-events.ts";
import type { HookInput } from "../hosts/hook-protocol.ts";
import type { Advice, Hook } from "./hook.ts";

const HOOKS: Record<HookEvent["hook"], () => Promise<{ default: Hook }>> = {
  opening: () => import("./opening.ts"),
  prompt: () => import("./prompt.ts"),
  act: () => import("./act.ts"),
  "pre-compact": () => import("./pre-compact.ts"),
  "subagent-stop": () => import("./subagent-stop.ts"),
  stop: () => import("./stop.ts"),
};

export interface AdviceAndWarnings extends Advice {
  /** Files that could not be read, and anything else that is amiss. */
  warnings: string[];
  projectId?: string;
}

/** Runs an event's hook on the project that the host is working in. */
export async function advise(
  event: HookEvent,
  input: HookInput,
  home: Home,
  { readOnly }: { readOnly: boolean },
): Promise<AdviceAndWarnings> {
  const origin = () => ({ transport: "cli" as const, client: "hook" });
  const session = new LocalSession({ home, cwd: input.cwd, origin, readOnly });
  try {
    return await session.inProject("hook", {}, (context) => {
      const answer = () => answerOf(event, input, context);
      // Workers take turns, or each would index the same files.
      return readOnly ? answer() : withLock(home.lockFile(`hooks-${context.call.project.id}`), answer);
    });
  } catch (error) {
    if (!(error instanceof Unresolved)) throw error;
    // Some hosts run the hooks in every folder, and most have no project.
    const isWorthSaying = error.code !== "no_project" && event.startsAfresh;
    const warning = `Precedent cannot show this project's decisions. ${oneLine(error.message)} ${error.guidance}`;
    return { notes: [], warnings: isWorthSaying ? [warning] : [] };
  } finally {
    await session.close();
  }
}

async function answerOf(event: HookEvent, input: HookInput, context: ToolContext): Promise<AdviceAndWarnings> {
  const settings = await context.settings();
  const limit = Number(settings.get(event.settings[0]));
  const isTurnedOff = event.startsAfresh && limit === 0;
  const advice = isTurnedOff ? { notes: [] } : await (await HOOKS[event.hook]()).default(input, context, limit);
  if (event.startsAfresh && settings.get("hooks.guard") !== "off")
    // Without a baseline nothing is checked at the finish, which is no reason to withhold the rest.
    await (await import("./guard/finish.ts")).noteStart(input, context).catch(() => {});
  return { ...advice, warnings: noticesOf(context), projectId: context.call.project.id };
}
