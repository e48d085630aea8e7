import type { Draft } from "../../core/store/store.ts";
import type { ToolContext } from "../../core/tools/context.ts";
import { PrecedentError, Refusal } from "../../lib/errors.ts";
import { plural } from "../../lib/text.ts";
import { labelOf } from "../decisions/decision.ts";
import { type DecisionSummary, requireDecision } from "../decisions/decisions.ts";
import { formOf } from "../decisions/form-of.ts";
import { DECISIONS } from "../decisions/kind.ts";
import { CONVENTIONS, kindOfId } from "../memories/kinds.ts";
import { requireEntry } from "../memories/sources.ts";
import { changeEntry } from "../memories/writing.ts";
import { applied, changesBetween, changesIn, hasTriggers, type TriggerChanges } from "../triggers/triggers.ts";
import type { Annotated, Requested } from "./request.ts";

type AnnotationEffect = "changed" | "proposed" | "unchanged";

interface Subject {
  id: string;
  path: string;
  change(changes: TriggerChanges): Promise<AnnotationEffect>;
}

/** Changes the triggers of decisions and conventions in one commit. A failure gives the place of its `entry`, from 0. */
export async function annotate(context: ToolContext, requests: Requested[]): Promise<Annotated> {
  const mustWait = await context.needsApproval();
  return context.transact(async (draft) => {
    const decisions = await context.collection(DECISIONS);
    const outcomes: Record<AnnotationEffect, string[]> = { changed: [], proposed: [], unchanged: [] };
    const seen = new Set<string>();
    for (const [entry, request] of requests.entries()) {
      try {
        const subject =
          kindOfId(String(request.decision)) === CONVENTIONS
            ? await conventionAt(context, draft, String(request.decision))
            : decisionAt(context, draft, requireDecision(decisions, request.decision), mustWait);
        if (seen.has(subject.path)) throw new Refusal("duplicate", `${subject.id} is given a second time.`);
        seen.add(subject.path);
        outcomes[await subject.change(changesIn(request))].push(subject.id);
      } catch (error) {
        if (!(error instanceof PrecedentError)) throw error;
        throw new Refusal(error.code, error.message, { guidance: error.guidance, fields: { entry } });
      }
    }
    const written = [...outcomes.changed, ...outcomes.proposed];
    const what = outcomes.changed.length > 0 ? "Triggers" : "Proposed triggers";
    draft.summary = `${what} of ${written.length > 3 ? plural(written.length, "decision") : written.join(", ")}`;
    return { status: outcomes.proposed.length > 0 ? "proposed" : "ok", ...outcomes };
  });
}

function decisionAt(context: ToolContext, draft: Draft, decision: DecisionSummary, mustWait: boolean): Subject {
  // Whoever approves a proposal reads its triggers with it.
  const waits = mustWait && !(decision.status === "proposed" && decision.author === context.author);
  return {
    id: labelOf(decision.number),
    path: decision.path,
    async change(given) {
      let isWaiting = false;
      const form = await formOf(context, decision);
      const isChanged = await form.annotate(draft, decision, (current, digest) => {
        if (!waits) return { ...current, triggers: applied(current.triggers, given), writtenFor: digest };
        const wanted = applied(applied(current.triggers, current.proposed?.changes ?? {}), given);
        const differing = changesBetween(current.triggers, wanted);
        // To say that outdated triggers still hold is a proposal too.
        const changes = hasTriggers(differing) || !decision.triggers_outdated ? differing : wanted;
        isWaiting = hasTriggers(changes);
        return { ...current, proposed: isWaiting ? { changes, author: context.author } : undefined };
      });
      return isWaiting ? "proposed" : isChanged ? "changed" : "unchanged";
    },
  };
}

async function conventionAt(context: ToolContext, draft: Draft, id: string): Promise<Subject> {
  const found = await requireEntry(context, CONVENTIONS, id);
  if (found.source.scope !== "project") {
    throw new Refusal("invalid_argument", `${found.item.id} is shared between projects.`, {
      guidance: "Set its triggers with update_convention.",
    });
  }
  return {
    id: found.item.id,
    path: found.item.path,
    async change(changes) {
      const { outcome } = await changeEntry(context, draft, found, { triggers: changes });
      return outcome === "proposed" || outcome === "unchanged" ? outcome : "changed";
    },
  };
}
