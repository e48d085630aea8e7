import { hubOrigin } from "../../core/projects/credentials.ts";
import { HubClient, HubOffline } from "../../core/projects/hub-client.ts";
import { type Located, Unresolved } from "../../core/projects/resolve.ts";
import { failureReply, type Reply } from "../../core/tools/reply.ts";
import type { Tool } from "../../core/tools/tool.ts";
import { Attempt } from "../../record/replicas/attempts.ts";
import { bodyOf, chooseHub, post, replyOf, SENT_REPLY } from "../../record/replicas/hub-calls.ts";
import type { LocalSession } from "../../record/session/local-session.ts";

const PULL_TIMEOUT_MS = 10_000;

type Input = Record<string, unknown>;

/** Sends a hub tool's call to the hub that was named, that of the linked project, or else to the one that this machine is signed in to. */
export async function forwardToHub(session: LocalSession, name: string, tool: Tool, input: Input): Promise<Reply> {
  let attempt: Attempt | undefined;
  try {
    const { client, body } = await hubFor(session, input, async (here) => session.options.admit?.(tool, here));
    // A key on the disk stands for the arguments, and not even a hash of a secret is kept.
    if (tool.effect !== "read" && !tool.takesSecret) attempt = Attempt.begin(session.home, [client.origin, name, body]);
    const headers = tool.effect === "read" ? undefined : { "idempotency-key": attempt?.key ?? crypto.randomUUID() };
    const sent = await bodyOf(client, await post(client, `/api/tools/${name}`, body, { headers }), SENT_REPLY);
    if (!attempt) return replyOf(sent);
    if (sent.outcome === "ok" && tool.permission.startsWith("record:")) await pullBack(session, input);
    return attempt.endingWith(replyOf(sent));
  } catch (error) {
    attempt?.release();
    if (!attempt || !(error instanceof HubOffline)) return failureReply(error);
    const guidance = "Make the same call again within the hour. If this one got through, it will not happen twice.";
    return failureReply(new HubOffline(error.code, error.message, { guidance, fields: error.fields }));
  }
}

/** The hub that a call goes to, and its arguments as that hub takes them. */
export async function hubFor(
  session: LocalSession,
  { cwd, ...input }: Input,
  admit?: (here: Located) => Promise<void>,
): Promise<{ client: HubClient; body: Input }> {
  const named = await locatedAt(session, { ...input, cwd });
  const here = named?.project.link ? named : await locatedAt(session, { cwd });
  if (here) await admit?.(here);
  const origin = chooseHub(session.home, session.options.server ?? here?.project.link?.server);
  const client = new HubClient(session.home, origin);
  // A project with no replica of that hub here goes to it as it was named.
  const isReplica = named?.project.link && hubOrigin(named.project.link.server) === origin;
  return { client, body: isReplica ? { ...input, project: named.project.id, project_id: undefined } : input };
}

/** The call may have changed the record. If this fails, the next sync brings that. */
async function pullBack(session: LocalSession, place: Input): Promise<void> {
  const located = await locatedAt(session, place);
  if (!located?.project.link) return;
  const { Replica } = await import("../../record/replicas/replica.ts");
  await Replica.open(session, located, { timeoutMs: PULL_TIMEOUT_MS }, (replica) => replica.sync()).catch(() => {});
}

export function locatedAt(session: LocalSession, place: Input): Promise<Located | undefined> {
  return session.locate(place).catch((error) => (error instanceof Unresolved ? undefined : Promise.reject(error)));
}
