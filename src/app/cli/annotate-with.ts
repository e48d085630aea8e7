import { Drafts } from "../../agents/annotation/drafts.ts";
import { badPathText, PathTrial, REPLAYED_COMMITS } from "../../agents/annotation/path-trial.ts";
import { type AgentOptions, ReadingAgent } from "../../agents/annotation/reading-agent.ts";
import { replay, replayText } from "../../agents/annotation/replay.ts";
import { reviewText } from "../../agents/annotation/review-text.ts";
import {
  needsTriggers,
  type Subject,
  type SubjectWithText,
  subjectsIn,
  withTexts,
} from "../../agents/annotation/subjects.ts";
import { type DraftReport, writeDrafts } from "../../agents/annotation/write-drafts.ts";
import { NO_SPEND, type Spend } from "../../agents/hosts/driver/spend.ts";
import { posixCommand } from "../../agents/hosts/shell.ts";
import { budgetText, spendText } from "../../agents/supervisor/budget.ts";
import { Refusal } from "../../lib/errors.ts";
import { recentCommits } from "../../lib/git-commits.ts";
import { oneLine, plural } from "../../lib/text.ts";
import type { LocalSession, Place } from "../../record/session/local-session.ts";
import type { CommandResult } from "./command.ts";
import { saveTriggers } from "./save-triggers.ts";
import { askPerson, canAsk, printError, STOP_SIGNALS } from "./terminal.ts";

type Choices = Pick<AgentOptions, "host" | "model" | "hostArgs" | "budget">;

/** Has the user's agent draft the triggers that are missing, shows the drafts, and keeps them if the user agrees. */
export async function annotateWith(
  session: LocalSession,
  place: Place,
  choices: Choices,
  yes: boolean,
): Promise<CommandResult> {
  const { checkout, project, needy } = await session.inProject("annotate", place, async (context) => ({
    checkout: context.call.checkout,
    project: context.call.project,
    needy: await withTexts(context, (await subjectsIn(context)).filter(needsTriggers)),
  }));
  if (!checkout) {
    throw new Refusal("no_checkout", "The agent needs to see the project's files.", {
      guidance: "Run this in its repository.",
    });
  }
  const drafts = new Drafts(session.home.stateFolder(project.id), needy);
  const commits = checkout.git ? recentCommits(checkout.root, REPLAYED_COMMITS) : [];
  const trial = checkout.git && new PathTrial(checkout, commits);
  const { faults, leftOut, stopped, spend, isInterrupted } = await draftMissing(
    { ...choices, home: session.home, repo: checkout.root },
    needy,
    drafts,
    trial,
  );

  const drafted = [...drafts.byId.values()];
  const missing = needy.length - drafted.length;
  const left = [...leftOut].flatMap(([id, paths]) => paths.map((path) => ({ id, ...path })));
  const report = [
    ...(drafted.length > 0 ? [await reviewOf(needy, drafts, trial), ""] : []),
    ...left.map(({ id, ...path }) => `Left out of ${id}: ${badPathText(path)}.`),
    ...[...faults].map(([id, fault]) => `${id} has no draft. ${oneLine(fault, 300)}`),
    ...(stopped ? [stopped] : []),
    needy.length === 0
      ? "No decision or convention in force needs triggers."
      : `Drafted ${drafted.length} of ${needy.length}. This run used ${spendText(spend)}.`,
    ...(missing > 0 ? [`Run this again for the other ${missing}.`] : []),
  ].join("\n");
  const json = {
    drafts: drafted,
    faults: Object.fromEntries(faults),
    left_out: left,
    stopped,
    missing,
    spend,
    kept: false,
  };
  const failed = missing > 0;
  if (drafted.length === 0) return { text: report, json, failed };

  const isShown = !isInterrupted && !yes && canAsk();
  const isKept = !isInterrupted && (yes || (await askPerson(`Keep ${plural(drafted.length, "draft")}?`, report)));
  const told = (last: string): string => (isShown ? last : `${report}\n${last}`);
  if (!isKept) {
    const command = posixCommand(["precedent", "annotate", "--from", drafts.file]);
    const text = told(
      `Nothing is kept yet. Edit or delete lines of the file as you like, then keep the rest:\n  ${command}`,
    );
    return { text, json: { ...json, file: drafts.file }, failed };
  }
  const saved = await saveTriggers(session, place, drafts.text, drafts.file);
  drafts.clear();
  const check = trial && (await session.inProject("annotate", place, (context) => replay(context, checkout, commits)));
  const text = told(check ? `${saved.text}\n\n${replayText(check)}` : saved.text);
  return { text, json: { ...json, kept: true, saved: saved.json, check }, failed };
}

async function draftMissing(
  options: Omit<AgentOptions, "signal">,
  needy: SubjectWithText[],
  drafts: Drafts,
  trial: PathTrial | undefined,
): Promise<DraftReport & { spend: Spend; isInterrupted?: boolean }> {
  const earlier = drafts.byId;
  const undrafted = needy.filter(({ id }) => !earlier.has(id));
  if (undrafted.length === 0) return { faults: new Map(), leftOut: new Map(), spend: NO_SPEND };
  const interruption = new AbortController();
  const agent = await ReadingAgent.find({ ...options, signal: interruption.signal });
  const progress = (): string => `${drafts.byId.size} of ${needy.length} drafted`;
  printError(`${progress()}. Asking ${options.host} for the rest, within ${budgetText(options.budget)}.`);
  const interrupt = (): void => interruption.abort();
  for (const signal of STOP_SIGNALS) process.on(signal, interrupt);
  try {
    const outcome = await writeDrafts(agent, undrafted, drafts, trial, () =>
      printError(`${progress()} (${spendText(agent.spend)})`),
    );
    return { ...outcome, spend: agent.spend, isInterrupted: interruption.signal.aborted };
  } finally {
    for (const signal of STOP_SIGNALS) process.off(signal, interrupt);
  }
}

async function reviewOf(subjects: Subject[], { byId }: Drafts, trial: PathTrial | undefined): Promise<string> {
  const texts: string[] = [];
  for (const subject of subjects) {
    const draft = byId.get(subject.id);
    if (!draft) continue;
    const unmatched = (await trial?.unmatched(draft))?.map(({ value }) => value);
    texts.push(reviewText(subject, draft, unmatched ?? []));
  }
  return texts.join("\n\n");
}
