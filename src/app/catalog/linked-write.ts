import { HubOffline } from "../../core/projects/hub-client.ts";
import type { Located } from "../../core/projects/resolve.ts";
import { parseInput } from "../../core/tools/arguments.ts";
import { failureReply, type Reply, withWarnings } from "../../core/tools/reply.ts";
import type { Tool } from "../../core/tools/tool.ts";
import { messageOf, PrecedentError, Refusal } from "../../lib/errors.ts";
import { headCommit } from "../../lib/git-checkout.ts";
import { numberIn } from "../../record/decisions/decision.ts";
import type { Purged } from "../../record/history/purged-text.ts";
import { referencesIn } from "../../record/merge/references.ts";
import { Attempt } from "../../record/replicas/attempts.ts";
import type { Destination } from "../../record/replicas/destination.ts";
import { replyOf } from "../../record/replicas/hub-calls.ts";
import { entryWithReceipt } from "../../record/replicas/moves.ts";
import type { Call, Move } from "../../record/replicas/protocol.ts";
import { Replica } from "../../record/replicas/replica.ts";
import type { LocalSession } from "../../record/session/local-session.ts";

const WRITE_TIMEOUT_MS = 10_000;
const PURGE_TIMEOUT_MS = 300_000;

export interface LinkedWrite {
  name: string;
  tool: Tool;
  input: Record<string, unknown>;
  located: Located;
  destination: Destination;
}

/** Runs a write on the hub and pulls it back or, if the hub gives no answer, makes it in the replica for a later push. */
export async function writeLinked(session: LocalSession, write: LinkedWrite): Promise<Reply> {
  const { name, tool, input, located } = write;
  if (tool.takesSecret) return purgeEverywhere(session, write);
  const attempt = Attempt.begin(session.home, [located.project.id, name, argumentsOf(input)]);
  try {
    const reply = await Replica.open(session, located, { timeoutMs: WRITE_TIMEOUT_MS }, async (replica) =>
      withWarnings(await writeOnce(session, write, replica, attempt), replica.takeNotices()),
    );
    return attempt.endingWith(reply);
  } catch (error) {
    attempt.release();
    return failureReply(error);
  }
}

async function writeOnce(
  session: LocalSession,
  write: LinkedWrite,
  replica: Replica,
  attempt: Attempt,
): Promise<Reply> {
  const { name, tool, input } = write;
  const { state } = replica;
  const named = typeof input.operation_id === "string" && "operation_id" in tool.input.entries;
  const key = named ? String(input.operation_id) : attempt.key;
  const writeHere = (): Promise<Reply> => session.callHere(name, tool, input, { key });
  const mayBeDone = named || attempt.isRetry;
  if (mayBeDone && (await session.inProject(name, input, ({ store }) => entryWithReceipt(store, key))))
    return writeHere();

  let isUnconfirmed = mayBeDone;
  try {
    replica.checkIsAwake();
    const call = await callOf(write, attempt.key);
    for (let round = 0; !replica.reply && round < 2; round++) {
      await replica.push();
      const refusal = refusalForOldNumbers(tool, call.input, state.get("moves") ?? []);
      if (refusal) return failureReply(refusal);
      isUnconfirmed = true;
      await replica.call(call);
    }
    if (replica.reply) return replyOf(replica.reply);
    throw new HubOffline("hub_offline", "The hub is being restored.");
  } catch (error) {
    if (replica.reply)
      return withWarnings(replyOf(replica.reply), [`This machine does not have it yet: ${messageOf(error)}`]);
    if (!(error instanceof HubOffline)) throw error;
    if (write.destination === "shared") {
      const guidance =
        "What several projects share is changed only on the hub. Make the same call again when it is back.";
      throw new HubOffline(error.code, error.message, { guidance });
    }
    const others = (state.get("doubts") ?? []).filter((unconfirmed) => unconfirmed.key !== key);
    if (isUnconfirmed) state.set({ doubts: [...others, { key, named }] });
    const reply = await writeHere();
    if (reply.outcome === "ok")
      return withWarnings(reply, [
        `${error.message} This is saved here and will be pushed; a new number may change then.`,
      ]);
    if (!isUnconfirmed) return reply;
    // With no copy here there is nothing to settle, and the hub would bar the key that the next try needs.
    if (reply.outcome !== "crashed") state.set({ doubts: others.length > 0 ? others : null });
    attempt.release();
    return withWarnings(reply, [`${error.message} If it took this write, the same call will not make it twice.`]);
  }
}

/** The hub goes first and its replicas follow. This machine's own records are purged whatever the hub says. */
async function purgeEverywhere(session: LocalSession, write: LinkedWrite): Promise<Reply> {
  const call = await callOf(write, crypto.randomUUID());
  let followed: Purged[] = [];
  const onHub = await Replica.open(session, write.located, { timeoutMs: PURGE_TIMEOUT_MS }, async (replica) => {
    followed = replica.purged;
    for (let round = 0; !replica.reply && round < 2; round++) await replica.call(call);
    if (replica.reply) return replyOf(replica.reply);
    throw new HubOffline("hub_offline", "The hub is being restored.");
  }).catch((error: unknown) => failureReply(error));
  const here = await session.callHere(write.name, write.tool, write.input);
  if (here.outcome !== "ok") return here;
  if (onHub.outcome === "ok") {
    const parts = [onHub.envelope, ...followed, here.envelope] as Purged[];
    const envelope = {
      ...onHub.envelope,
      files: [...new Set(parts.flatMap(({ files }) => files))],
      history_entries: parts.reduce((sum, { history_entries: entries }) => sum + entries, 0),
    };
    return { outcome: "ok", envelope, text: () => write.tool.text(envelope, write.input) };
  }
  const reason = (onHub.envelope.error as { reason?: string } | undefined)?.reason;
  return failureReply(
    new PrecedentError("not_purged_on_hub", `It is purged on this machine, but not on the hub: ${reason}`, {
      guidance: "An admin has to run this while the hub can be reached.",
    }),
  );
}

async function callOf({ name, input, located }: LinkedWrite, key: string): Promise<Call> {
  const git = located.checkout?.git;
  return { key, name, input: argumentsOf(input), baseCommit: git && (await headCommit(git)) };
}

function argumentsOf({ project: _name, project_id: _id, cwd: _cwd, ...input }: Record<string, unknown>): Call["input"] {
  return input;
}

/** A caller who has not heard of a renumbering means their own decision, and the number is now a teammate's. */
function refusalForOldNumbers(tool: Tool, input: Call["input"], moves: Move[]): Refusal | undefined {
  if (moves.length === 0) return undefined;
  const { decisions = [], questions = [] } = tool.refersTo?.(parseInput(tool.input, input)) ?? {};
  const inText = Object.values(input)
    .flat()
    .flatMap((value) => referencesIn(typeof value === "string" ? value : (JSON.stringify(value) ?? "")));
  const named = [
    ...decisions.map((given) => `D${numberIn(String(given))}`),
    ...questions.map((given) => `Q${numberIn(given.trim().replace(/^q/i, ""))}`),
    ...inText.map(({ kind, number }) => kind + number),
  ];
  const old = moves.flatMap(({ number }) => (number ? number.kind + number.from : [])).find((id) => named.includes(id));
  if (old === undefined) return undefined;
  return new Refusal("renumbered", `This names ${old}, which has just been renumbered. Nothing was written.`, {
    guidance: "Send it again with the number that you mean.",
  });
}
