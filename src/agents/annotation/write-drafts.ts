import { readAnswer } from "./answer.ts";
import type { Drafts } from "./drafts.ts";
import { batchesOf, correctionFor, promptFor } from "./prompt.ts";
import type { Ask, ReadingAgent } from "./reading-agent.ts";
import type { SubjectWithText } from "./subjects.ts";

/** An answer, and one chance to mend it. */
const TURNS = 2;
/** A model that does not take the task would otherwise use up the whole budget. */
const MAX_FRUITLESS_BATCHES = 2;

export interface DraftReport {
  /** By id, why the agent's answer could not be used. */
  faults: Map<string, string>;
  /** Why it did not get to the end. */
  stopped?: string;
}

/** Has the agent draft the triggers, a conversation for each batch. Whatever is usable is on disk after each turn. */
export async function writeDrafts(
  agent: ReadingAgent,
  subjects: SubjectWithText[],
  drafts: Drafts,
  afterBatch: () => void,
): Promise<DraftReport> {
  const faults = new Map<string, string>();
  let fruitless = 0;
  for (const batch of batchesOf(subjects)) {
    if (fruitless === MAX_FRUITLESS_BATCHES)
      return { faults, stopped: `${MAX_FRUITLESS_BATCHES} batches in a row had no usable answer.` };
    const outcome = await agent.converse((ask) => writeBatch(ask, batch, drafts));
    afterBatch();
    if (outcome.stopped) return { faults, stopped: outcome.stopped };
    for (const [id, fault] of outcome.faults) faults.set(id, fault);
    fruitless = outcome.faults.size === batch.length ? fruitless + 1 : 0;
  }
  return { faults };
}

async function writeBatch(ask: Ask, batch: SubjectWithText[], drafts: Drafts): Promise<DraftReport> {
  let [prompt, asked] = [promptFor(batch), batch];
  for (let turn = 1; ; turn++) {
    const { message, stopped } = await ask(prompt);
    const { usable, faults } = readAnswer(message, asked);
    drafts.add(usable);
    if (stopped || faults.size === 0 || turn === TURNS) return { faults, stopped };
    [prompt, asked] = [correctionFor(faults), asked.filter(({ id }) => faults.has(id))];
  }
}
