import type { Draft, Store } from "../../core/store/store.ts";
import type { ToolContext } from "../../core/tools/context.ts";
import { hasCode } from "../../lib/errors.ts";
import { type Decision, decisionNumberOf, labelOf } from "../../record/decisions/decision.ts";
import { type Decisions, LABELS } from "../../record/decisions/decisions.ts";
import { DECISIONS } from "../../record/decisions/kind.ts";
import { nextUnusedNumber } from "../../record/decisions/numbers.ts";
import { parseDecision } from "../../record/decisions/parse.ts";
import { withStatus, withSuccessor } from "../../record/decisions/write.ts";
import { withDecisionNumber } from "../../record/merge/renumber.ts";
import type { Conflict } from "../../record/replicas/conflicts.ts";
import type { Move } from "../../record/replicas/protocol.ts";

/** The conflicts of one commit, by path. */
export type Disputes = Map<string, Omit<Conflict, "id">>;

type Standing = Pick<Decision, "number" | "status" | "supersedes" | "supersededBy"> & { path: string; text: string };

/**
 * Mends a draft that was merged file by file, so that the decisions hold as a whole: a number names one decision, and
 * a decision has one successor in force. What had to give way is added to `disputes`.
 */
export async function keepDecisionsWhole(context: ToolContext, draft: Draft, disputes: Disputes): Promise<Move[]> {
  if (![...draft.writes.keys()].some((path) => decisionNumberOf(path) !== undefined)) return [];
  const decisions = await context.collection(DECISIONS);
  const view = new DraftedDecisions(context.store, decisions, draft);
  const moves = await view.partSharedNumbers(await nextUnusedNumber(context, decisions));
  for (const after of view.written()) await keepSuccessor(view, draft, after, disputes);
  for (const { number } of view.written()) await checkClaim(view, draft, number, disputes);
  return moves;
}

/** A superseded decision cannot be given another fate while its successor stands. */
async function keepSuccessor(view: DraftedDecisions, draft: Draft, after: Standing, disputes: Disputes): Promise<void> {
  const before = await view.before(after.number);
  if (before?.supersededBy === undefined || before.supersededBy === after.supersededBy) return;
  const successor = await view.now(before.supersededBy);
  if (!successor || !hasTakenEffect(successor) || successor.supersedes !== before.number) return;
  for (const path of [before.path, after.path]) draft.writes.delete(path);
  const reason = `${labelOf(successor.number)} has superseded it.`;
  disputes.set(before.path, { path: before.path, reason, base: before.text, pushed: after.text });
}

/** A decision that newly supersedes another is in force only if that one names it as its successor. */
async function checkClaim(view: DraftedDecisions, draft: Draft, number: number, disputes: Disputes): Promise<void> {
  const [before, claimant] = [await view.before(number), await view.now(number)];
  if (!claimant || claimant.supersedes === undefined || !hasTakenEffect(claimant)) return;
  const wasClaiming = before?.supersedes === claimant.supersedes && ["active", claimant.status].includes(before.status);
  const target = await view.now(claimant.supersedes);
  if (wasClaiming || !target || target.supersededBy === number || target.number === number) return;
  const dispute = disputes.get(target.path);
  if (!dispute && claimant.status !== "active") return;
  if (!dispute && target.supersededBy === undefined && target.status !== "retired")
    return draft.write(target.path, withSuccessor(target.text, number));

  const latest = await view.endOfChain(claimant);
  if (latest.status !== "active") return;
  draft.write(latest.path, withStatus(latest.text, "proposed", { reviewed_by: undefined }));
  const { reason = `It is already ${target.status}.`, ...sides } = dispute ?? {
    base: target.text,
    pushed: target.text,
  };
  const waits = `${labelOf(latest.number)} was to supersede it, and waits as proposed.`;
  disputes.set(target.path, { ...sides, path: target.path, reason: `${reason} ${waits}`, successor: latest.number });
}

function hasTakenEffect({ status }: Standing): boolean {
  return status === "active" || status === "superseded";
}

/** The decisions before a draft, and as they would be after it. */
class DraftedDecisions {
  readonly #store: Store;
  readonly #decisions: Decisions;
  readonly #draft: Draft;
  readonly #drafted = new Map<number, string>();
  /** The text that was last parsed at each path, since each is asked for several times. */
  readonly #parsed = new Map<string, Standing>();

  constructor(store: Store, decisions: Decisions, draft: Draft) {
    this.#store = store;
    this.#decisions = decisions;
    this.#draft = draft;
  }

  /** Gives a new number to each added decision whose number another keeps. Call it first. */
  async partSharedNumbers(firstUnused: number): Promise<Move[]> {
    const { writes } = this.#draft;
    const numbered = [...writes].flatMap(([path, text]) => {
      const number = decisionNumberOf(path);
      return number === undefined || text === undefined ? [] : { path, text, number };
    });
    let highest = numbered.reduce((most, { number }) => Math.max(most, number), firstUnused - 1);
    return numbered.flatMap(({ path, text, number }): Move | [] => {
      const holders = this.#pathsOf(number).filter((other) => !writes.has(other) || writes.get(other) !== undefined);
      if (holders.includes(path) || (holders.length === 0 && !this.#drafted.has(number))) {
        this.#drafted.set(number, path);
        return [];
      }
      const moved = withDecisionNumber(path, text, ++highest);
      writes.delete(path);
      writes.set(moved.path, moved.text);
      this.#drafted.set(highest, moved.path);
      return { number: { kind: "D", from: number, to: highest }, path: { from: path, to: moved.path } };
    });
  }

  written(): Standing[] {
    return [...this.#drafted.values()].flatMap((path) => this.#standingOf(path, this.#draft.writes.get(path)) ?? []);
  }

  async before(number: number): Promise<Standing | undefined> {
    const [path] = this.#pathsOf(number);
    return path === undefined ? undefined : this.#standingOf(path, await this.#store.read(path));
  }

  async now(number: number): Promise<Standing | undefined> {
    const { writes } = this.#draft;
    const path = [this.#drafted.get(number), ...this.#pathsOf(number)].find((one) => one && writes.has(one));
    return path === undefined ? this.before(number) : this.#standingOf(path, writes.get(path));
  }

  /** Follows successors for as long as the draft is what wrote them. */
  async endOfChain(start: Standing): Promise<Standing> {
    let current = start;
    for (let steps = this.#drafted.size; steps > 0 && this.#drafted.has(current.supersededBy ?? -1); steps--)
      current = (await this.now(current.supersededBy ?? -1)) ?? current;
    return current;
  }

  #pathsOf(number: number): string[] {
    return this.#decisions.find(LABELS.number(number)).map(({ path }) => path);
  }

  #standingOf(path: string, text: string | undefined): Standing | undefined {
    if (text === undefined) return undefined;
    try {
      if (this.#parsed.get(path)?.text !== text) {
        const { number, status, supersedes, supersededBy } = parseDecision(path, text);
        this.#parsed.set(path, { number, status, supersedes, supersededBy, path, text });
      }
      return this.#parsed.get(path);
    } catch (error) {
      if (hasCode(error, "unreadable")) return undefined;
      throw error;
    }
  }
}
