import { quoteLine } from "../../core/tools/quote.ts";
import { oneLine, someOf } from "../../lib/text.ts";
import type { Fact, Finding } from "./finding.ts";

const MAX_NAME = 120;

type Quote = (text: string, maxLength: number) => string;

/** One commit's findings, with its author's words. */
export function commitText(findings: Finding[]): string {
  const first = findings[0] as Finding;
  const files = [...new Set(findings.flatMap((finding) => finding.files))].map((path) => oneLine(path, MAX_NAME));
  const facts = someOf(
    findings.map((finding) => factText(finding, quoteLine)),
    5,
  );
  return [
    `- ${facts}`,
    [sourceText(first), someOf(files, 2)].filter(Boolean).join(", "),
    wordsText(first, quoteLine),
  ].join("\n  ");
}

/** For an agent that is about to do it again. */
export function reminderText(finding: Finding): string {
  const [fact, words] = reminderParts(finding, quoteLine);
  return `- History, not a decision: ${fact}\n  ${words}\n  You may go ahead, but tell the user.`;
}

export function reminderParts(finding: Finding, quote: Quote): string[] {
  return [`${factText(finding, quote)} in ${sourceText(finding)}`, wordsText(finding, quote)];
}

function sourceText({ commit, date, pull_request: pullRequest }: Finding): string {
  return `${commit.slice(0, 8)}, ${date}${pullRequest ? `, #${pullRequest}` : ""}`;
}

function wordsText({ subject, body }: Finding, quote: Quote): string {
  return `${quote(subject, 200)}${body && ` ${quote(body, 400)}`}`;
}

export function byCommit(findings: Finding[]): Finding[][] {
  const groups = new Map<string, Finding[]>();
  for (const finding of findings) groups.set(finding.commit, [...(groups.get(finding.commit) ?? []), finding]);
  return [...groups.values()];
}

export function factText(fact: Fact, quote: Quote): string {
  if (fact.kind === "reverted") return `Reverted ${quote(fact.change, 200)}`;
  const name = quote(fact.name, MAX_NAME);
  if (fact.kind === "rejected") return `Ruled out ${name}${fact.reason && `: ${quote(fact.reason, 300)}`}`;
  if (fact.kind === "rolled_back") return `Rolled ${name} back from ${quote(fact.from, 40)} to ${quote(fact.to, 40)}`;
  return fact.replaced_by ? `Replaced ${name} with ${quote(fact.replaced_by, MAX_NAME)}` : `Removed ${name}`;
}
