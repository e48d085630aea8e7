import { quoteLine } from "../../core/tools/quote.ts";
import { oneLine, someOf } from "../../lib/text.ts";
import type { Fact, Finding } from "./finding.ts";

const MAX_NAME = 120;

/** One commit's findings, with its author's words. */
export function commitText(findings: Finding[], maxBody = 300): string {
  const { commit, date, pull_request: pullRequest, subject, body } = findings[0] as Finding;
  const files = [...new Set(findings.flatMap((finding) => finding.files))].map((path) => oneLine(path, MAX_NAME));
  return [
    `- ${someOf(findings.map(factText), 5)}`,
    `  ${[commit.slice(0, 8), date, pullRequest && `#${pullRequest}`, someOf(files, 2)].filter(Boolean).join(", ")}`,
    `  ${quoteLine(subject)}${body && ` ${quoteLine(body, maxBody)}`}`,
  ].join("\n");
}

export function byCommit(findings: Finding[]): Finding[][] {
  const groups = new Map<string, Finding[]>();
  for (const finding of findings) groups.set(finding.commit, [...(groups.get(finding.commit) ?? []), finding]);
  return [...groups.values()];
}

function factText(fact: Fact): string {
  if (fact.kind === "reverted") return `Reverted ${quoteLine(fact.change)}`;
  const name = quoteLine(fact.name, MAX_NAME);
  if (fact.kind === "rejected") return `Ruled out ${name}${fact.reason && `: ${quoteLine(fact.reason, 300)}`}`;
  if (fact.kind === "rolled_back")
    return `Rolled ${name} back from ${quoteLine(fact.from, 40)} to ${quoteLine(fact.to, 40)}`;
  return fact.replaced_by ? `Replaced ${name} with ${quoteLine(fact.replaced_by, MAX_NAME)}` : `Removed ${name}`;
}
