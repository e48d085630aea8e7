import { quoteLine } from "../../../core/tools/quote.ts";
import { oneLine } from "../../../lib/text.ts";
import { keyOf, stemsOf } from "../../../record/decisions/options.ts";
import { type Hit, rejectedIn, rejectedInRevisions } from "../../../record/review/brought-in.ts";
import { Rejections } from "../../../record/review/rejections.ts";
import type { Rejection } from "../../../record/review/rulings.ts";
import type { Act } from "../../hosts/hook-protocol.ts";
import type { Conflict } from "../hook.ts";
import { textsOf } from "./edits.ts";
import type { Name } from "./plan.ts";
import type { Scope } from "./scope.ts";

const MAX_MENTIONS = 20;

/** The rejected options that an act would bring in. Its paths are absolute. */
export async function conflictsIn(act: Act, scope: Scope): Promise<Conflict[]> {
  const { rules, checkout } = scope;
  if (act.kind === "read") return [];
  if (act.kind === "plan") return conflictsInPlan(act.text, scope);
  const files = act.kind === "edit" ? act.files.flatMap((edit) => textsOf(edit) ?? []) : [];
  const command = act.kind === "command" ? act.command : undefined;
  const hits = await rejectedIn(rules, { command, files }, { repository: checkout, cwd: checkout.cwd });
  return hits.map((hit) => conflictOf(hit, scope));
}

async function conflictsInPlan(plan: string, scope: Scope): Promise<Conflict[]> {
  const place = { repository: scope.checkout };
  const rejections = new Rejections(scope.rules, scope.checkout);
  if (!rejections.mayBeNamedIn(plan)) return [];
  const useOf = (words: string) => ({ kind: "dependency" as const, name: words.replace(/\s+/g, "-"), line: 1 });
  const lookUp = (words: string): Name | undefined =>
    // In a package's name "api" says nothing, but "API requests" are not the library.
    rejections
      .namedBy(useOf(words))
      .find(({ rejection, isExact }) => (/\s/.test(words) ? keyOf(words) === rejection.key : isExact))?.rejection;
  const mentions = (await import("./plan.ts")).mentionsIn(plan, lookUp, (text) => rejections.mayBeNamedIn(text));

  const found = new Map<string, Conflict>();
  const surestFirst = mentions.sort((a, b) => Number(b.isSure) - Number(a.isSure));
  const firstOfEach = surestFirst.filter(({ name }, at) => surestFirst.findIndex((one) => one.name === name) === at);
  for (const { name, sentence, isSure } of firstOfEach.slice(0, MAX_MENTIONS)) {
    for (const hit of await rejectedInRevisions(scope.rules, [], place, [useOf(name)], sentence)) {
      const named = rejections
        .namedBy(useOf(name))
        .filter(({ rejection }) => rejection.alternative.name === hit.alternative);
      const isMeant = named.some(({ rejection }) => isAbout(sentence, rejection));
      if (!isMeant && !named.some(({ rejection }) => rejection.isUnmistakable)) continue;
      const certainty = isSure && isMeant ? hit.certainty : "doubtful";
      const conflict = conflictOf({ ...hit, matched: name, certainty }, scope, "plan");
      if (!found.get(conflict.option)?.isSure) found.set(conflict.option, conflict);
    }
  }
  return [...found.values()];
}

/**
 * A word of a long alternative turns up in prose far more often than among packages, so the sentence has to speak of the
 * rest too. A product that was rejected for a job of a word or two is taken to be doing that job.
 */
function isAbout(sentence: string, { scope, about, isUnmistakable }: Rejection): boolean {
  if (scope === "whole" || (isUnmistakable && about.length <= 2)) return true;
  const stems = stemsOf(sentence);
  return about.length === 0 || about.some((stem) => stems.includes(stem));
}

export function conflictOf(
  hit: Hit,
  { projectId }: Pick<Scope, "projectId">,
  evidence: "use" | "plan" = "use",
): Conflict {
  const { title, rule, alternative, reason, matched, path, line } = hit;
  const subject = hit.id.replace("decision-", "D");
  const where = path ? ` in ${quoteLine(path, 120)}, line ${line}` : "";
  const isReasonNew = reason !== "" && reason !== rule && reason !== title;
  return {
    hit: { subject, evidence, matched: [oneLine(matched, 100).toLowerCase()], path: oneLine(path, 200) || undefined },
    isSure: hit.certainty === "sure",
    option: `${projectId} ${subject} ${keyOf(alternative).slice(0, 20)}`,
    text: [
      `- ${subject} ${quoteLine(title, 160)} rejects ${quoteLine(alternative, 80)}${isReasonNew ? `: ${quoteLine(reason, 400)}` : ""}`,
      ...(rule ? [`  Rule: ${quoteLine(rule, 300)}`] : []),
      `  Found: ${quoteLine(matched, 100)}${where}`,
    ].join("\n"),
    summary: `${subject} ${quoteLine(title, 80)}, which rejects ${quoteLine(alternative, 60)}`,
  };
}
