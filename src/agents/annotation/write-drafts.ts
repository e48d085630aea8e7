import type { Requested } from "../../record/annotations/request.ts";
import { readAnswer } from "./answer.ts";
import type { Drafts } from "./drafts.ts";
import { type BadPath, badPathText, type PathTrial } from "./path-trial.ts";
import { batchesOf, correctionFor, promptFor } from "./prompt.ts";
import type { Ask, ReadingAgent } from "./reading-agent.ts";
import type { SubjectWithText } from "./subjects.ts";

/** An answer, and one chance to mend it. */
const TURNS = 2;
/** A model that does not take the task would otherwise use up the whole budget. */
const MAX_FRUITLESS_BATCHES = 2;

const BETTER_PATHS = "Give the files in which the rule could be broken, or none.";

export interface DraftReport {
  /** By id, why the agent's answer could not be used. */
  faults: Map<string, string>;
  /** By id, the paths that the agent gave and the draft does without. */
  leftOut: Map<string, BadPath[]>;
  /** Why it did not get to the end. */
  stopped?: string;
}

/** Has the agent draft the triggers, a conversation for each batch. Whatever is usable is on disk after each turn. */
export async function writeDrafts(
  agent: ReadingAgent,
  subjects: SubjectWithText[],
  drafts: Drafts,
  trial: PathTrial | undefined,
  afterBatch: () => void,
): Promise<DraftReport> {
  const faults = new Map<string, string>();
  const leftOut: DraftReport["leftOut"] = new Map();
  let fruitless = 0;
  for (const batch of batchesOf(subjects)) {
    if (fruitless === MAX_FRUITLESS_BATCHES)
      return { faults, leftOut, stopped: `${MAX_FRUITLESS_BATCHES} batches in a row had no usable answer.` };
    const outcome = await agent.converse((ask) => writeBatch(ask, batch, drafts, trial));
    afterBatch();
    for (const [id, paths] of outcome.leftOut) leftOut.set(id, paths);
    if (outcome.stopped) return { faults, leftOut, stopped: outcome.stopped };
    for (const [id, fault] of outcome.faults) faults.set(id, fault);
    fruitless = outcome.faults.size === batch.length ? fruitless + 1 : 0;
  }
  return { faults, leftOut };
}

async function writeBatch(
  ask: Ask,
  batch: SubjectWithText[],
  drafts: Drafts,
  trial: PathTrial | undefined,
): Promise<DraftReport> {
  const leftOut: DraftReport["leftOut"] = new Map();
  let [prompt, asked] = [promptFor(batch), batch];
  for (let turn = 1; ; turn++) {
    const { message, stopped } = await ask(prompt);
    const { usable, faults } = readAnswer(message, asked);
    const toMend = new Map(faults);
    const kept: Requested[] = [];
    for (const draft of usable) {
      const { id, triggers } = asked.find((subject) => subject.id === draft.decision) as SubjectWithText;
      // Paths that people chose are theirs to take out.
      const bad = ((await trial?.bad(draft)) ?? []).filter(({ field, value }) => !triggers[field]?.includes(value));
      kept.push(without(draft, bad));
      leftOut.set(id, bad);
      if (bad.length > 0) toMend.set(id, `${bad.map(badPathText).join("; ")}. ${BETTER_PATHS}`);
    }
    drafts.add(kept);
    if (stopped || toMend.size === 0 || turn === TURNS)
      return { faults: new Map([...faults].filter(([id]) => !leftOut.has(id))), leftOut, stopped };
    [prompt, asked] = [correctionFor(toMend), asked.filter(({ id }) => toMend.has(id))];
  }
}

function without(draft: Requested, paths: BadPath[]): Requested {
  const rest = { ...draft };
  for (const { field, value } of paths) rest[field] = rest[field]?.filter((entry) => entry !== value);
  return rest;
}
