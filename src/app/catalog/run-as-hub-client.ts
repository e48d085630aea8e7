import { resolve } from "node:path";
import { parseInput } from "../../core/tools/arguments.ts";
import type { HubClientContext } from "../../core/tools/hub-client-tool.ts";
import { failureReply, type Reply, successReply } from "../../core/tools/reply.ts";
import type { Tool } from "../../core/tools/tool.ts";
import { PrecedentError, Refusal, UsageError } from "../../lib/errors.ts";
import { findGitCheckout } from "../../lib/git-checkout.ts";
import { withoutInvisibles } from "../../lib/text.ts";
import type { LocalSession } from "../../record/session/local-session.ts";
import { loadTool } from "./catalog.ts";
import { forwardToHub, locatedAt } from "./forward.ts";

type Input = Record<string, unknown>;

/** Runs a tool that `needsHub`. It opens no record. */
export async function runAsHubClient(session: LocalSession, tool: Tool, given: Input): Promise<Reply> {
  const { admit, askPerson } = session.options;
  try {
    const input = parseInput(tool.input, given);
    const here = await locatedAt(session, { cwd: given.cwd });
    if (here) await admit?.(tool, here);
    const result = await tool.run(input, await hubClientContextOf(session, given, askPerson));
    return successReply(result, () => tool.text(result, input));
  } catch (error) {
    return failureReply(error);
  }
}

export async function hubClientContextOf(
  session: LocalSession,
  { project, project_id, cwd: folder }: Input,
  askPerson: HubClientContext["askPerson"] = async () => undefined,
): Promise<HubClientContext> {
  const here = await locatedAt(session, { cwd: folder });
  const cwd = resolve(session.cwd, String(folder ?? ""));
  return {
    home: session.home,
    cwd,
    root: here?.checkout?.root ?? findGitCheckout(cwd)?.root ?? cwd,
    askPerson,
    async callHub(name, input) {
      const reply = await forwardToHub(session, name, (await loadTool(name)) as Tool, {
        ...input,
        project,
        project_id,
        cwd,
      });
      reply.settle?.(true);
      if (reply.outcome !== "ok") throw errorOf(reply);
      return reply.envelope;
    },
  };
}

function errorOf({ outcome, envelope, text }: Reply): PrecedentError {
  const { kind, code = "hub_failed", reason = text(), guidance } = (envelope.error ?? {}) as Record<string, string>;
  const [message, details] = [withoutInvisibles(reason), { guidance: guidance && withoutInvisibles(guidance) }];
  if (outcome === "invalid") return new UsageError(message, details);
  return new (kind === "rejected" ? Refusal : PrecedentError)(code, message, details);
}
