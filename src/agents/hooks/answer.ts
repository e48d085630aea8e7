import type { HookEvent } from "../hosts/hook-events.ts";
import type { HookAnswer } from "../hosts/hook-protocol.ts";
import type { AdviceAndWarnings } from "./advise.ts";
import { HitLog, type LoggedHit } from "./hit-log.ts";
import { type Hit, MAX_OUTPUT_BYTES } from "./hook.ts";
import type { Occasion, Verdict } from "./occasion.ts";
import type { SessionMemory } from "./session-memory.ts";

const MOMENTS: Partial<Record<HookEvent["hook"], LoggedHit["moment"]>> = {
  opening: "start",
  prompt: "prompt",
  stop: "finish",
};

/** Turns advice into the answer: the guard's verdict, then the notes that are new to the session. What is said is logged. */
export async function answerTo(
  occasion: Occasion,
  advised: Promise<AdviceAndWarnings>,
): Promise<HookAnswer | undefined> {
  const { event, input, protocol, settings, memory, held } = occasion;
  const isJudged = settings.get("hooks.guard") !== "off" && (event.name === "pre-tool-use" || event.name === "stop");
  // A question for the user does not depend on the record, so it is asked even if that cannot be read.
  advised.catch(() => {});
  const guard = isJudged ? await import("./guard/verdict.ts") : undefined;
  const question = await guard?.questionFor(occasion);
  const advice = await (question ? advised.catch((): AdviceAndWarnings => ({ notes: [], warnings: [] })) : advised);

  const log = advice.projectId === undefined ? undefined : new HitLog(settings.home.stateFolder(advice.projectId));
  const isRight = ({ hit }: { hit?: Hit }): boolean => !hit || !log?.isMarkedWrong(hit);
  const verdict = guard?.verdictOn(occasion, advice.conflicts?.filter(isRight) ?? [], question);
  const hits = verdict?.hits ?? [];
  const texts = [...held, verdict?.text ?? []].flat().filter(Boolean);

  // Notes would be lost beside a question, and would blur the reason for a stop. They wait for the next act.
  const stopsAct = verdict?.kind === "deny" || verdict?.kind === "ask";
  if (!stopsAct) {
    // A warning is no reason to keep an agent from stopping.
    const warnings = event.output ? [] : advice.warnings;
    const room = MAX_OUTPUT_BYTES - Buffer.byteLength(texts.join("\n"));
    const told = toldOf({ ...advice, notes: advice.notes.filter(isRight), warnings }, memory, room);
    texts.push(...told.lines);
    hits.push(...told.hits.map((hit): Verdict["hits"][number] => ["told", hit]));
  }
  const moment = MOMENTS[event.hook] ?? input.act?.kind ?? "finish";
  log?.add(hits.map(([outcome, hit]) => ({ time: new Date().toISOString(), moment, outcome, ...hit })));

  const [text, userLine] = [texts.join("\n"), verdict?.userLine];
  if (stopsAct) return { kind: verdict.kind, text, userLine };
  if (text && event.name === "pre-tool-use" && protocol.advisesAfterAct) {
    memory.hold(text);
    return userLine ? { kind: "context", text: "", userLine } : undefined;
  }
  const kind = text && event.output === "keep-going" ? event.output : "context";
  return text || userLine ? { kind, text, userLine } : undefined;
}

/** The notes that are new to the session and fit. One that does not fit is not counted as told. */
function toldOf(
  { heading, notes, limit = notes.length, warnings }: AdviceAndWarnings,
  memory: SessionMemory,
  bytes: number,
) {
  let room = bytes - Buffer.byteLength(heading ?? "");
  const tells = (text: string, key: string | undefined): boolean => {
    if (Buffer.byteLength(text) > room || (key !== undefined && !memory.isNew(key))) return false;
    room -= Buffer.byteLength(text) + 1;
    return true;
  };
  const told: typeof notes = [];
  for (const note of notes) if (told.length < limit && tells(note.text, note.key)) told.push(note);
  for (const { includes, includesThisTurn } of told) {
    if (includes) memory.isNew(includes);
    if (includesThisTurn) memory.coverForThisTurn(includesThisTurn);
  }
  const lines = told.map(({ text }) => text);
  if (heading && lines.length > 0) lines.unshift(heading);
  return {
    lines: [...lines, ...warnings.filter((warning) => tells(warning, warning))],
    hits: told.map(({ hit }): Partial<Hit> => hit ?? {}),
  };
}
