import type { Draft } from "../../core/store/store.ts";
import type { ToolContext } from "../../core/tools/context.ts";
import { Refusal } from "../../lib/errors.ts";
import { oneLine } from "../../lib/text.ts";
import { editKeepingStyle, normalized } from "../../lib/text-file.ts";
import { decisionNumberOf, labelOf } from "../../record/decisions/decision.ts";
import { decisionNumbered, latestOf } from "../../record/decisions/decisions.ts";
import { DECISIONS } from "../../record/decisions/kind.ts";
import { OwnForm } from "../../record/decisions/own-form.ts";
import { parseDecision } from "../../record/decisions/parse.ts";
import { supersede } from "../../record/decisions/propose.ts";
import { withStatus } from "../../record/decisions/write.ts";
import { faultOf } from "../../record/merge/fault.ts";
import { withAgreedKeys } from "../../record/merge/front-matter-keys.ts";
import { mapSides, mergeLines } from "../../record/merge/lines.ts";
import { mergeDocument } from "../../record/merge/merge-document.ts";
import { type Conflict, dropConflict, requireConflict, withSide } from "../../record/replicas/conflicts.ts";
import { checkDocument } from "../../record/replicas/screening.ts";
import { type Disputes, keepDecisionsWhole } from "./successors.ts";

export type Choice = "hub" | "pushed" | { text: string; base?: string };

/** The side that loses stays in history. */
export function resolveConflict(context: ToolContext, id: string, choice: Choice) {
  return context.transact(async (draft) => {
    const conflict = await requireConflict(context.store, id);
    const { path, successor } = conflict;
    const current = await context.store.read(path);
    if (choice !== "hub") {
      const chosen = choice === "pushed" ? withPushedSide(conflict, current) : withLaterEdits(path, choice, current);
      checkDocument(path, chosen, current);
      draft.writes.set(path, chosen && current ? withStanding(conflict, chosen, current) : chosen);
      const disputes: Disputes = new Map();
      await keepDecisionsWhole(context, draft, disputes);
      for (const { path, reason } of disputes.values())
        throw new Refusal("has_successor", `That would give ${oneLine(path)} two successors. ${reason}`);
    }
    const settled = successor === undefined ? "" : await settleSuccessor(context, draft, conflict, successor, choice);
    const isChanged = draft.writes.has(path) && draft.writes.get(path) !== current;
    const sentences = [`${oneLine(path)} ${isChanged ? "is updated" : "stays as it is"}.`, settled];
    dropConflict(draft, conflict.id);
    draft.summary = `${conflict.id} in ${path}`;
    return { status: "ok", id: conflict.id, path, assessment: sentences.join(" ").trim() };
  });
}

/** A text that was written from `base` keeps what others have changed since. */
function withLaterEdits(path: string, { text, base }: Exclude<Choice, string>, current: string | undefined) {
  if (base === undefined || base === (current ?? "")) return text;
  const merged = mergeDocument(path, { base, ours: current, theirs: text });
  if (!merged.conflict) return merged.text;
  throw new Refusal("changed_meanwhile", "Someone changed the same part meanwhile, so nothing was saved.", {
    guidance: "Read their change, and work it into your text.",
  });
}

/** The document as it would be if the pushed side were taken now. */
export function ifPushedWins(conflict: Conflict, current: string | undefined): string | undefined {
  const text = withPushedSide(conflict, current);
  return text && current && !faultOf(conflict.path, current) ? withStanding(conflict, text, current) : text;
}

/** The pushed change on top of the document as it is by now, winning only where the two overlap. */
function withPushedSide({ path, base, pushed }: Conflict, current: string | undefined): string | undefined {
  if (pushed === undefined || current === undefined) return pushed;
  const sides = { base: base ?? "", ours: current, theirs: pushed };
  // `mergeDocument` marks all of a decision that was judged and rewritten at once. A person has now seen both.
  const marked =
    decisionNumberOf(path) === undefined
      ? mergeDocument(path, sides).text
      : editKeepingStyle(current, () => mergeLines(withAgreedKeys(mapSides(sides, normalized))).text);
  const text = withSide(marked ?? pushed, "theirs");
  return faultOf(path, text) ? pushed : text;
}

/** Choosing a text never takes a decision from its successor, nor hands it to one that is still proposed. */
function withStanding({ path, successor }: Conflict, text: string, current: string): string {
  if (decisionNumberOf(path) === undefined) return text;
  const { status, supersededBy } = parseDecision(path, current);
  if (supersededBy === undefined && successor === undefined) return text;
  return withStatus(text, status, { superseded_by: supersededBy?.toString() ?? null });
}

/** The pushed successor takes over from whichever decision stands in the old one's place by now. */
async function settleSuccessor(context: ToolContext, draft: Draft, { path }: Conflict, number: number, choice: Choice) {
  const decisions = await context.collection(DECISIONS);
  const [successor, old] = [number, decisionNumberOf(path) ?? -1].map((one) => decisionNumbered(decisions, one));
  const latest = old && latestOf(decisions, old);
  if (successor?.status !== "proposed") return successor ? `${labelOf(number)} is ${successor.status} by now.` : "";
  if (choice !== "pushed" || !latest) return `${labelOf(number)} still waits as proposed: approve or reject it.`;
  const fields = { supersedes: String(latest.number), reviewed_by: context.author };
  await new OwnForm(context).edit(draft, successor, (file) => withStatus(file, "active", fields));
  await supersede(context, draft, latest, successor);
  return `${labelOf(number)} is in force and supersedes ${labelOf(latest.number)}.`;
}
