import type { Reply } from "../../core/tools/reply.ts";
import type { Tool } from "../../core/tools/tool.ts";
import type { Divert, LocalSession, Waiter } from "../../record/session/local-session.ts";

/** Sends a call from this machine to where it runs: a hub, or a record here. Never fails: a failure is a reply too. */
export async function callTool(
  session: LocalSession,
  name: string,
  tool: Tool,
  input: Record<string, unknown>,
  { progress, signal }: Waiter = {},
): Promise<Reply> {
  if (tool.scope) return (await import("./forward.ts")).forwardToHub(session, name, tool, input);
  if (tool.needsHub) return (await import("./run-as-hub-client.ts")).runAsHubClient(session, tool, input);
  const divert: Divert = async (context, located, given) => {
    if (!located.project.link || tool.effect === "read") return undefined;
    const destination = await (await import("../../record/replicas/destination.ts")).destinationOf(
      tool,
      given,
      context,
    );
    if (destination === "here") return undefined;
    return async () =>
      (await import("./linked-write.ts")).writeLinked(session, { name, tool, input: given, located, destination });
  };
  return session.callHere(name, tool, input, { progress, signal, divert });
}
