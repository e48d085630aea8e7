import { PassThrough } from "node:stream";
import { setImmediate as nextTurn, setTimeout as sleep } from "node:timers/promises";
import type { Server } from "@modelcontextprotocol/server";
import { StdioServerTransport, serveStdio } from "@modelcontextprotocol/server/stdio";
import type { Home } from "../../core/projects/home.ts";
import type { Located } from "../../core/projects/resolve.ts";
import type { ProfileName } from "../../core/projects/settings.ts";
import { withWarnings } from "../../core/tools/reply.ts";
import type { Tool } from "../../core/tools/tool.ts";
import { oneLine } from "../../lib/text.ts";
import { DECISIONS } from "../../record/decisions/kind.ts";
import { LocalSession } from "../../record/session/local-session.ts";
import { admit, listingFilter } from "../catalog/agent-profile.ts";
import { callTool } from "../catalog/call-tool.ts";
import { toolsOf } from "../catalog/profiles.ts";
import { type Client, createServer, type ToolCaller } from "./server.ts";

// Long enough for the host to have its tool list first.
const OPEN_INDEX_AFTER_MS = 100;
const READ_HISTORY_AFTER_MS = 1000;
// `precedent status` has the rest.
const MAX_NEWS = 10;

interface ServeOptions {
  profile: ProfileName;
  agentProfile?: string;
  /** It is started only to see that it answers, and must not pass for an agent's session. */
  isTrial?: boolean;
}

/** Serves until the input closes or the host asks the process to end. Calls already received are answered first. */
export async function serveOverStdio(
  home: Home,
  cwd: string,
  { profile, agentProfile, isTrial }: ServeOptions,
): Promise<void> {
  let client: Client | undefined;
  const origin = () => ({
    transport: "stdio-mcp" as const,
    client: client && oneLine(client.name, 60),
    clientVersion: client && oneLine(client.version, 30),
  });
  const ending = new AbortController();
  const followers = new Map<string, Promise<void>>();
  const news: string[] = [];
  const onLinked = (located: Located): void => {
    const { id } = located.project;
    if (followers.has(id) || ending.signal.aborted) return;
    const follower = import("../../record/replicas/follower.ts")
      .then(({ follow }) => follow(session, located, ending.signal, (item) => news.push(item)))
      .finally(() => followers.delete(id));
    followers.set(id, follower);
  };
  const session = new LocalSession({
    onLinked,
    home,
    cwd,
    origin,
    isServer: !isTrial,
    admit: agentProfile ? undefined : (tool, located) => admit(home, tool, located),
  });
  const narrow = await listingFilter(session, agentProfile);
  const isLinked = await session.locate({}).then(
    ({ project }) => project.link !== undefined,
    () => false,
  );
  let caughtUp: Promise<void> | undefined;
  const catchUp = (): Promise<void> => {
    caughtUp ??= import("./catch-up.ts")
      .then(({ catchUpIndex }) => catchUpIndex(session, ending.signal))
      .catch(() => {});
    return caughtUp;
  };
  let answered: Promise<unknown> = Promise.resolve();
  const server = await serverOf(
    profile,
    () => toolsOf(profile, narrow, isLinked),
    (name, tool, input, requester) => {
      client = requester.client;
      const called = catchUp().then(() => callTool(session, name, tool, input, requester));
      answered = Promise.all([answered, called]).then(() => {});
      return called.then((reply) => withWarnings(reply, news.splice(0).slice(0, MAX_NEWS)));
    },
  );

  // The SDK drops the replies under way when its input ends, so the end is kept from it.
  const input = process.stdin.pipe(new PassThrough(), { end: false });
  const transport = new StdioServerTransport(input, process.stdout);
  const onerror = ({ message }: Error) => process.stderr.write(`precedent serve: ${oneLine(message, 300)}\n`);
  const connection = serveStdio(server, { transport, onerror });

  const inBackground = async (delayMs: number, work: () => Promise<unknown>): Promise<void> => {
    // Whatever goes wrong here goes wrong again in the call that needs it, which reports it.
    await sleep(delayMs, undefined, { signal: ending.signal })
      .then(work)
      .catch(() => {});
  };
  const background = [
    inBackground(OPEN_INDEX_AFTER_MS, async () => {
      await catchUp();
      await session.inProject("serve", {}, (context) => context.collection(DECISIONS));
    }),
    inBackground(READ_HISTORY_AFTER_MS, async () =>
      (await import("./catch-up.ts")).catchUpFindings(session, ending.signal),
    ),
  ];

  await new Promise((resolve) => {
    process.stdin.once("end", resolve).once("close", resolve);
    process.once("SIGTERM", resolve).once("SIGINT", resolve);
    // The SDK stops listening after a message over 10 MB. A host restarts a server that ends, but not a deaf one.
    const { onclose } = transport;
    transport.onclose = () => resolve(onclose?.());
  });
  ending.abort();
  await Promise.all([...followers.values(), ...background]);
  await nextTurn();
  // A call that went to a hub waits in none of the session's queues.
  await answered;
  // Even a session that made no call leaves its mark.
  await session.inProject("serve", {}, async () => {}).catch(() => {});
  await session.close();
  await nextTurn();
  await connection.close();
  process.stdin.destroy();
}

async function serverOf(
  profile: ProfileName,
  loadTools: () => Promise<Map<string, Tool>>,
  call: ToolCaller,
): Promise<() => Server> {
  if (profile !== "reduced_readonly") {
    const tools = await loadTools();
    return () => createServer(tools, call);
  }
  const { GATEWAY_TOOLS, Gateway } = await import("./gateway.ts");
  const gateway = new Gateway(loadTools, call);
  return () => createServer(GATEWAY_TOOLS, (name, _tool, input, requester) => gateway.call(name, input, requester));
}
