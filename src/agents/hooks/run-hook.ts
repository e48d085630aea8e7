import type { Home } from "../../core/projects/home.ts";
import { Settings } from "../../core/projects/settings.ts";
import { messageOf } from "../../lib/errors.ts";
import { parseJsonObject } from "../../lib/text-file.ts";
import { HOOK_EVENTS, HOST_TIMEOUT_SECONDS, type HookEvent } from "../hosts/hook-events.ts";
import type { HookPayload } from "../hosts/hook-protocol.ts";
import { senderOf } from "../hosts/hosts.ts";
import type { AdviceAndWarnings } from "./advise.ts";
import { mayMatter } from "./guard/may-matter.ts";
import { RULES_FLAG, WORKER_FLAG } from "./hook.ts";
import { SessionMemory } from "./session-memory.ts";

const MAX_DEADLINE_MS = HOST_TIMEOUT_SECONDS * 1000 - 1000;
const MAX_INPUT_BYTES = 64 << 20;

export interface HookResult {
  /** For the host. */
  output?: string;
  /** Why the hook gave up. */
  failure?: string;
}

/**
 * Never fails, and returns by the deadline. A timer cannot interrupt indexing or a wait inside SQLite, so this process
 * only reads. Anything more is left to a worker, which goes on after the deadline so that the next hook can answer.
 */
export async function runHook(name: string, home: Home, flags: string[]): Promise<HookResult> {
  try {
    const event = HOOK_EVENTS.find((known) => known.name === name);
    if (!event) throw new Error("There is no such event.");
    if (flags.includes(WORKER_FLAG)) return await work(event, home);

    const settings = await Settings.load(home);
    if (!settings.get("hooks.enabled")) return {};
    const deadline = new Deadline(Math.min(settings.get("hooks.deadline_ms"), MAX_DEADLINE_MS));
    const payload = await deadline.race(readPayload(), "its input to end");
    const protocol = senderOf(payload).hooks;
    const input = protocol.readInput(payload);
    const memory = new SessionMemory(home, input);
    if (event.startsAfresh) {
      if (input.lostContext) memory.forget();
      memory.forgetOldSessions(Date.now());
    }
    if (event.name === "user-prompt-submit") memory.beginTurn();
    const isOn = event.settings.some((setting) => settings.get(setting) && settings.get(setting) !== "off");
    if (!isOn || protocol.isSilentOn?.(event.name, payload)) return {};
    const held = event.name === "post-tool-use" ? memory.takeHeldAdvice() : [];
    const isOfInterest = event.hook !== "act" || mayMatter(input.act, protocol);
    if (!isOfInterest && held.length === 0) return {};

    const { answerTo } = await import("./answer.ts");
    const advised = async (): Promise<AdviceAndWarnings> => {
      if (!isOfInterest) return { notes: [], warnings: [] };
      const rulesFile = flags.includes(RULES_FLAG) && flags[flags.indexOf(RULES_FLAG) + 1];
      if (rulesFile)
        return (await import("./guard/given-rules.ts")).adviseByRules(
          input,
          rulesFile,
          settings.get("hooks.edit_hits"),
        );
      const { advise } = await import("./advise.ts");
      return advise(event, input, home, { readOnly: true }).catch(async () =>
        (await import("./worker.ts")).askWorker(event, payload, home),
      );
    };
    const advice = deadline.race(advised(), "the record, which is locked or still being indexed");
    const answer = await answerTo({ event, input, protocol, settings, memory, held }, advice);
    const output = answer && protocol.writeAnswer(answer, event.name);
    return output ? { output: JSON.stringify(output) } : {};
  } catch (error) {
    const failure = `precedent hook ${name}: ${messageOf(error)}`;
    if (!flags.includes(WORKER_FLAG)) (await import("../hosts/last-hook-failure.ts")).recordFailure(home, failure);
    return { failure };
  }
}

async function work(event: HookEvent, home: Home): Promise<HookResult> {
  const { advise } = await import("./advise.ts");
  const payload = await readPayload();
  return advise(event, senderOf(payload).hooks.readInput(payload), home, { readOnly: false }).then(
    (answer) => ({ output: JSON.stringify(answer) }),
    (error) => ({ failure: messageOf(error) }),
  );
}

class Deadline {
  readonly #ms: number;
  readonly #passed: Promise<void>;

  constructor(ms: number) {
    this.#ms = ms;
    this.#passed = new Promise((resolve) => setTimeout(resolve, ms));
  }

  race<Result>(work: Promise<Result>, awaited: string): Promise<Result> {
    const tooLate = () => Promise.reject(new Error(`It gave up after ${this.#ms} ms, waiting for ${awaited}.`));
    return Promise.race([work, this.#passed.then(tooLate)]);
  }
}

async function readPayload(): Promise<HookPayload> {
  const text = await new Promise<string>((resolve, reject) => {
    let read = "";
    process.stdin
      .setEncoding("utf8")
      .on("error", reject)
      .on("end", () => resolve(read));
    process.stdin.on("data", (chunk) => {
      read += chunk;
      if (read.length > MAX_INPUT_BYTES) reject(new Error(`Its input is larger than ${MAX_INPUT_BYTES >> 20} MB.`));
    });
  });
  try {
    return parseJsonObject(text, "Its input");
  } catch {
    // The parser's message would quote the prompt, and this one is kept on disk.
    throw new Error("Its input is not a JSON object.");
  }
}
